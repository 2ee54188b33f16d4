"""The `guesses` table, which holds the crowd's votes too.

Nothing is scored when a move is made: a guess is compared when read.
"""

from provoco.core.crowd import RECENT_TURNS, Proposal, Regulars
from provoco.core.guesses import Score
from provoco.core.match import Excerpt, Match
from provoco.core.players import Player
from provoco.store.database import Reader, Writer

_ON_MOVES_MADE = "guesses JOIN moves USING (match_id, number) WHERE match_id = ?1"


async def put(db: Writer, match: Match, player: Player, move: str) -> None:
    """At the next move, in place of any earlier guess of theirs."""
    sql = "REPLACE INTO guesses (match_id, number, player_id, move) VALUES (?, ?, ?, ?)"
    await db.run(sql, match.id, match.moves_played + 1, player.id, move)


async def propose(db: Writer, match: Match, move: str) -> None:
    """Give it the next number of this vote, unless it has one."""
    turn = match.id, match.moves_played + 1
    await db.run("DELETE FROM proposals WHERE match_id = ? AND number != ?", *turn)
    await db.run(
        "INSERT OR IGNORE INTO proposals SELECT ?1, ?2, ?3, coalesce(max(proposal) + 1, 0)"
        " FROM proposals WHERE match_id = ?1",
        *turn,
        move,
    )


async def standing(db: Reader, match: Match, player: Player) -> str | None:
    """This person's guess at the next move."""
    sql = "SELECT move FROM guesses WHERE match_id = ? AND number = ? AND player_id = ?"
    move: str | None = await db.value(sql, match.id, match.moves_played + 1, player.id)
    return move


async def proposals(db: Reader, match: Match) -> list[Proposal]:
    """For the next move, the earliest first."""
    rows = await db.all(
        "SELECT move, count(*), proposal FROM guesses JOIN proposals USING (match_id, number, move)"
        " WHERE match_id = ? AND number = ? GROUP BY move ORDER BY 3",
        match.id,
        match.moves_played + 1,
    )
    return [Proposal(*row) for row in rows]


async def regulars(db: Reader, match: Match) -> Regulars:
    lately = await db.column(
        """SELECT DISTINCT player_id FROM guesses WHERE match_id = ?1 AND number IN (
            SELECT DISTINCT number FROM guesses WHERE match_id = ?1 AND number < ?2
            ORDER BY number DESC LIMIT ?3
        )""",
        match.id,
        match.moves_played + 1,
        RECENT_TURNS,
    )
    sql = "SELECT player_id FROM guesses WHERE match_id = ? AND number = ?"
    voted = await db.column(sql, match.id, match.moves_played + 1)
    return Regulars(len(lately), set(lately) - set(voted))


async def has_others(db: Reader, match: Match) -> bool:
    """Whether anyone but its starter has voted in it."""
    sql = "SELECT 1 FROM guesses WHERE match_id = ? AND player_id IS NOT ?"
    return bool(await db.value(sql, match.id, match.crowd_game.starter_id))


async def remove_after(db: Writer, match_id: int, number: int) -> None:
    await db.run("DELETE FROM guesses WHERE match_id = ? AND number > ?", match_id, number)


async def by_move(db: Reader, match_id: int, moves: Excerpt) -> dict[int, Score]:
    """By number, for those of these moves that anybody guessed at."""
    rows = await db.few(
        f"""SELECT number, sum(hits), sum(guesses) FROM (
            SELECT number, move = text AS hits, 1 AS guesses FROM {_ON_MOVES_MADE}
            UNION ALL SELECT number, hits, guesses FROM erased_guesses WHERE match_id = ?1
        ) WHERE number BETWEEN ?2 AND ?3 GROUP BY number""",
        match_id,
        moves.first,
        moves.last,
    )
    return {number: Score(right, guesses) for number, right, guesses in rows}


async def best(db: Reader, match_id: int) -> tuple[int, Score] | None:
    """The id of whoever was right most often: then in the fewest guesses, and then soonest."""
    row = await db.one(
        f"SELECT player_id, sum(move = text) AS hits, count(*) AS tries FROM {_ON_MOVES_MADE}"
        " GROUP BY player_id HAVING hits"
        " ORDER BY hits DESC, tries, max(iif(move = text, number, 0)), player_id",
        match_id,
    )
    return (row["player_id"], Score(row["hits"], row["tries"])) if row else None
