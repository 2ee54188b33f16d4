"""Months of a ladder in the real bot, with simulated members whose habits are invented.

They play as the computer's first level does, and none ever opens /settings or /vacation.
"""

import random
from collections import defaultdict
from itertools import pairwise
from typing import NamedTuple

import provoco_engine as engine
from provoco_engine.search.player import LEVELS, think
from tests.club import DAY
from tests.competing import open_ladder

VISITS_A_DAY = 2
LONGEST_HOLIDAY, DAYS_BETWEEN_HOLIDAYS = 12, 60
LONG_WAIT, JUST_FINISHED = 5 * DAY, 7 * DAY

HABITS = {
    "twice a day": lambda day, is_evening, rng: True,
    "three evenings": lambda day, is_evening, rng: is_evening and day % 7 in (1, 3, 6),
    "most days": lambda day, is_evening, rng: is_evening and rng.random() < 0.75,
    "twice a week": lambda day, is_evening, rng: is_evening and day % 7 in (2, 5),
    "weekdays": lambda day, is_evening, rng: not is_evening and day % 7 < 5,
}


class Played(NamedTuple):
    number: int
    white: str
    black: str
    began: float
    ended: float | None
    ending: str | None
    turn: str

    @property
    def pair(self):
        return frozenset((self.white, self.black))

    @property
    def mover(self):
        return getattr(self, self.turn)


class Months:
    game = "differo"

    def __init__(self, club, size, seed):
        self.club, self.rng = club, random.Random(seed)
        self.members = [club.member(f"m{number}") for number in range(size)]
        keenest, *others = HABITS
        self.rng.shuffle(others)
        self.habits = dict(zip(self.members, [keenest, *others] * size, strict=False))
        self.vanisher = self.members[-1].name
        self.strengths = dict.fromkeys(self.members, LEVELS[1])
        self.longest_idle = 0
        """In days, for which the keenest member kept coming and had no move to make."""

    def is_done(self):
        return False

    async def run(self, days, **options):
        await open_ladder(self.club, self.members, game=self.game, **options)
        vanishes_on, idle = self.rng.randrange(days // 2, days * 3 // 4), 0
        holidays = {member: self._holidays(days) for member in self.members}
        for visit in range(days * VISITS_A_DAY):
            day, is_evening = divmod(visit, VISITS_A_DAY)
            for member in self.rng.sample(self.members, len(self.members)):
                is_gone = member.name == self.vanisher and day >= vanishes_on
                comes = HABITS[self.habits[member]](day, is_evening, self.rng)
                if comes and not is_gone and day not in holidays[member]:
                    moves = await self._visit(member)
                    if member is self.members[0]:
                        idle = 0 if moves else idle + 1 / VISITS_A_DAY
                        self.longest_idle = max(self.longest_idle, idle)
            if self.is_done():
                break
            await self.club.let_pass(days=1 / VISITS_A_DAY)
        return self

    def _holidays(self, days):
        starts = [day for day in range(days) if self.rng.random() < 1 / DAYS_BETWEEN_HOLIDAYS]
        away = set()
        for start in starts:
            if start - 7 > max(away, default=-8):  # Two in a row would make a longer one.
                away |= set(range(start, start + self.rng.randint(3, LONGEST_HOLIDAY)))
        return away

    async def _visit(self, member):
        club, theirs = self.club, "(SELECT id FROM players WHERE user_id = ?)"
        if not club.sql(f"SELECT 1 FROM ladder_members WHERE player_id = {theirs}", member.id):
            await club.press(member, await club.say(member, "ladder"), "Join")
        waiting = club.sql(
            "SELECT id, position FROM matches WHERE status = 'playing'"
            f" AND iif(turn = 'white', white_id, black_id) = {theirs}",
            member.id,
        )
        for number, text in waiting:
            position = engine.start(self.game).with_text(text)
            move = think(position, self.strengths[member], self.rng.getrandbits(32)).move
            answer = await club.say(member, "move", move=move, number=number)
            if any("Confirm" in label for label in answer.buttons):
                answer = await club.confirm(member, answer)
            assert "Played" in answer or "Time ran out" in answer
        return len(waiting)

    @property
    def games(self):
        rows = self.club.sql(
            "SELECT matches.id, w.name, b.name, created_at, iif(status = 'over', active_at, NULL),"
            " ending, turn FROM matches, players w, players b"
            " WHERE w.id = white_id AND b.id = black_id ORDER BY 1"
        )
        return [Played(*row) for row in rows]

    @property
    def ended(self):
        """Apart from those that the member who vanished left hanging."""
        return [
            game
            for game in self.games
            if game.ending == "rules"
            or (game.ending and game.mover != self.vanisher)
            or (game.ending and self._moved_after(game))
        ]

    def _moved_after(self, game):
        return any(who == game.mover and at > game.ended for who, _, at in self._turns(made=True))

    @property
    def repeats(self):
        """Games of a pair that had finished one in the week before."""
        by_pair = defaultdict(list)
        for game in self.games:
            by_pair[game.pair].append(game)
        return [
            later
            for games in by_pair.values()
            for earlier, later in pairwise(games)
            if later.began - earlier.ended < JUST_FINISHED
        ]

    @property
    def given_while_keeping_someone_waiting(self):
        late = [turn for turn in self._turns() if turn[2] - turn[1] > LONG_WAIT]
        return [
            game
            for game in self.games
            for who, began, ended in late
            if who in game.pair and began + LONG_WAIT < game.began < ended
        ]

    def _turns(self, made=False):
        """Each as who had it, and when it began and ended. If `made`, only those with a move."""
        now = self.club.env.now().timestamp()
        for game in self.games:
            sql = "SELECT played_at FROM moves WHERE match_id = ? ORDER BY number"
            times = [at for (at,) in self.club.sql(sql, game.number)]
            for number, span in enumerate(pairwise(times if made else [*times, game.ended or now])):
                yield (game.white, game.black)[number % 2], *span
