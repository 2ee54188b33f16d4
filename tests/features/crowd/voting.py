"""A crowd's game, as its voters see it."""

import provoco_engine as engine
from provoco_engine.moves import whole_moves
from tests.club import Game
from tests.competing import handle

CLOSED = {"days": 1, "seconds": 100}


class Crowd(Game):
    """The server's latest."""

    def __init__(self, club):
        [(number, channel)] = club.sql(
            "SELECT id, channel_id FROM matches WHERE voting_hours ORDER BY id DESC LIMIT 1"
        )
        super().__init__(club, number, handle(club, channel), [club.ann])

    @property
    def played(self):
        sql = "SELECT text FROM moves WHERE match_id = ? AND number > 0 ORDER BY number"
        return [text for (text,) in self.club.sql(sql, self.number)]

    @property
    def position(self):
        sql = "SELECT game, position FROM matches WHERE id = ?"
        [(game, text)] = self.club.sql(sql, self.number)
        return engine.start(game).with_text(text)

    async def propose(self, who, move=None):
        panel = await self.club.press(who, self.last, "Vote")
        if "Propose a move" in panel.buttons:
            panel = await self.club.press(who, panel, "Propose a move")
        return await self.club.tap(who, panel, move or next(whole_moves(self.position)).text)

    async def back(self, who, letter):
        board = self.last
        [label] = [each for each in board.buttons if each.startswith(f"{letter}: ")]
        return await self.club.press(who, board, label)


async def begin(club, channel=None, game="differo", **options):
    answer = await club.say(club.ann, "crowd", channel, game=game, **options)
    assert f"<#{Crowd(club).channel.id}>" in answer
    return Crowd(club)
