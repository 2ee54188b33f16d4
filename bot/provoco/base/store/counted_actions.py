"""The `counted_actions` table."""

from provoco.base.rules.counted_actions import COUNTS_FOR, CountedAction, Scope, Server
from provoco.base.rules.players import Player
from provoco.base.store import players
from provoco.base.store.database import Reader, Writer

_THEIRS = "fingerprint = ? AND action = ? AND scope = ?"
_COUNTS = "age(done_at, ?) < ?"


async def add(
    db: Writer, action: CountedAction, scope: Scope, wall: float, *people: Player
) -> None:
    values = await players.fingerprint(db, *people), action, str(scope), wall
    await db.run("INSERT INTO counted_actions VALUES (?, ?, ?, ?)", *values)


async def expiry_dates(
    db: Reader, action: CountedAction, scope: Scope, wall: float, *people: Player
) -> list[float]:
    """When each of their actions that still counts will cease to, the soonest first."""
    theirs = await players.fingerprint(db, *people), action, str(scope)
    sql = f"SELECT done_at FROM counted_actions WHERE {_THEIRS} AND {_COUNTS} ORDER BY 1"
    rows = await db.few(sql, *theirs, wall, COUNTS_FOR[action])
    return [min(done_at, wall) + COUNTS_FOR[action] for (done_at,) in rows]


async def any_in_force(db: Reader, action: CountedAction, scope: Scope, wall: float) -> bool:
    sql = f"SELECT 1 FROM counted_actions WHERE action = ? AND scope = ? AND {_COUNTS}"
    return bool(await db.value(sql, action, str(scope), wall, COUNTS_FOR[action]))


async def remove(db: Writer, action: CountedAction, scope: Scope, player: Player) -> None:
    theirs = await players.fingerprint(db, player), action, str(scope)
    await db.run(f"DELETE FROM counted_actions WHERE {_THEIRS}", *theirs)


async def remove_all(db: Writer, scope: Scope) -> None:
    await db.run("DELETE FROM counted_actions WHERE scope = ?", str(scope))


async def expire(db: Writer, wall: float) -> None:
    for action, seconds in COUNTS_FOR.items():
        await db.run_long(
            f"DELETE FROM counted_actions WHERE action = ? AND NOT {_COUNTS}", action, wall, seconds
        )


async def note_played_on(db: Writer, guild_id: int, player: Player) -> None:
    """Record that a player being erased played here. No date is kept: it could name a game."""
    await remove(db, CountedAction.PLAYED, Server(guild_id), player)
    await add(db, CountedAction.PLAYED, Server(guild_id), 0, player)
