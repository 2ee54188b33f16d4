"""Who guessed best."""

from provoco.base.store.database import Reader
from provoco.match.store.guesses import ON_MOVES_MADE, Score


async def best(db: Reader, match_id: int) -> tuple[int, Score] | None:
    """The id of whoever was right most often: then in the fewest guesses, and then soonest."""
    row = await db.one(
        f"SELECT player_id, sum(move = text) AS hits, count(*) AS tries FROM {ON_MOVES_MADE}"
        " GROUP BY player_id HAVING hits"
        " ORDER BY hits DESC, tries, max(iif(move = text, number, 0)), player_id",
        match_id,
    )
    return (row["player_id"], Score(row["hits"], row["tries"])) if row else None
