"""The `guesses` table: what onlookers think the next move will be, or should be.

Nothing is scored when a move is made: a guess is compared when read.
"""

from typing import NamedTuple

from provoco.base.rules.players import Player
from provoco.base.rules.times import Now
from provoco.base.store.database import Reader, Writer
from provoco.match.rules.match import Excerpt, Match

ON_MOVES_MADE = "guesses JOIN moves USING (match_id, number) WHERE match_id = ?1"


class Score(NamedTuple):
    """How many guesses were right: everyone's at one move, or one person's in a game."""

    right: int
    guesses: int


async def put(db: Writer, match: Match, player: Player, move: str) -> None:
    """Save a guess at the next move, in place of any earlier one by this player."""
    sql = "REPLACE INTO guesses (match_id, number, player_id, move) VALUES (?, ?, ?, ?)"
    await db.run(sql, match.id, match.moves_played + 1, player.id, move)


async def standing(db: Reader, match: Match, player: Player) -> str | None:
    """This person's guess at the next move."""
    sql = "SELECT move FROM guesses WHERE match_id = ? AND number = ? AND player_id = ?"
    move: str | None = await db.value(sql, match.id, match.moves_played + 1, player.id)
    return move


async def by_move(db: Reader, match_id: int, moves: Excerpt) -> dict[int, Score]:
    """The score of each of these moves that anybody guessed at, by the move's number."""
    rows = await db.few(
        f"""SELECT number, sum(hits), sum(guesses) FROM (
            SELECT number, move = text AS hits, 1 AS guesses FROM {ON_MOVES_MADE}
            UNION ALL SELECT number, hits, guesses FROM erased_guesses WHERE match_id = ?1
        ) WHERE number BETWEEN ?2 AND ?3 GROUP BY number""",
        match_id,
        moves.first,
        moves.last,
    )
    return {number: Score(right, guesses) for number, right, guesses in rows}


async def match_changed(db: Writer, before: Match, match: Match, _: Now) -> None:
    """A guess is void once its move has been taken back, or will never be made."""
    if match.moves_played < before.moves_played or match.result != before.result:
        sql = "DELETE FROM guesses WHERE match_id = ? AND number > ?"
        await db.run(sql, match.id, match.moves_played)
