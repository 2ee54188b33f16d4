"""The `deeds` table."""

from provoco.core.deeds import COUNTS_FOR, Deed, Scope, Server
from provoco.core.players import Player
from provoco.store import fingerprints
from provoco.store.database import Reader, Writer

_THEIRS = "fingerprint = ? AND deed = ? AND scope = ?"
_COUNTS = "age(done_at, ?) < ?"


async def add(db: Writer, deed: Deed, scope: Scope, wall: float, *doers: Player) -> None:
    values = await fingerprints.of(db, *doers), deed, str(scope), wall
    await db.run("INSERT INTO deeds VALUES (?, ?, ?, ?)", *values)


async def counting(
    db: Reader, deed: Deed, scope: Scope, wall: float, *doers: Player
) -> list[float]:
    """When each of their deeds that still counts will cease to, the soonest first."""
    theirs = await fingerprints.of(db, *doers), deed, str(scope)
    sql = f"SELECT done_at FROM deeds WHERE {_THEIRS} AND {_COUNTS} ORDER BY 1"
    rows = await db.few(sql, *theirs, wall, COUNTS_FOR[deed])
    return [min(done_at, wall) + COUNTS_FOR[deed] for (done_at,) in rows]


async def any_counting(db: Reader, deed: Deed, scope: Scope, wall: float) -> bool:
    sql = f"SELECT 1 FROM deeds WHERE deed = ? AND scope = ? AND {_COUNTS}"
    return bool(await db.value(sql, deed, str(scope), wall, COUNTS_FOR[deed]))


async def remove(db: Writer, deed: Deed, scope: Scope, doer: Player) -> None:
    theirs = await fingerprints.of(db, doer), deed, str(scope)
    await db.run(f"DELETE FROM deeds WHERE {_THEIRS}", *theirs)


async def remove_all(db: Writer, scope: Scope) -> None:
    await db.run("DELETE FROM deeds WHERE scope = ?", str(scope))


async def expire(db: Writer, wall: float) -> None:
    for deed, seconds in COUNTS_FOR.items():
        await db.run_long(
            f"DELETE FROM deeds WHERE deed = ? AND NOT {_COUNTS}", deed, wall, seconds
        )


async def note_played_on(db: Writer, guild_id: int, player: Player) -> None:
    """For someone who is being erased. It has no date, since that could lead to a game."""
    await remove(db, Deed.PLAYED, Server(guild_id), player)
    await add(db, Deed.PLAYED, Server(guild_id), 0, player)
