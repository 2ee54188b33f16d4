"""The `challenge_pings` table."""

from provoco.base.rules.players import Player
from provoco.base.rules.times import DAY
from provoco.base.store import players
from provoco.base.store.database import Reader, Writer

# Someone already noted for this challenge is still due, since its post may be tried again.
_DUE = f"guild_id = ?1 AND (match_id = ?2 OR age(pinged_at, ?3) >= {DAY})"


async def are_wanted(db: Reader, guild_id: int, player: Player) -> bool:
    sql = "SELECT 1 FROM challenge_pings WHERE guild_id = ? AND player_id = ?"
    return bool(await db.value(sql, guild_id, player.id))


async def set_wanted(db: Writer, guild_id: int, player: Player, wanted: bool) -> None:
    add = "INSERT OR IGNORE INTO challenge_pings (guild_id, player_id) VALUES (?, ?)"
    remove = "DELETE FROM challenge_pings WHERE guild_id = ? AND player_id = ?"
    await db.run(add if wanted else remove, guild_id, player.id)


async def any_due(db: Reader, guild_id: int, match_id: int, wall: float) -> bool:
    sql = f"SELECT 1 FROM challenge_pings WHERE {_DUE}"
    return bool(await db.value(sql, guild_id, match_id, wall))


async def due(db: Reader, guild_id: int, match_id: int, wall: float, limit: int) -> list[Player]:
    """The players due a ping, drawn by lot so that people who have left can't fill the list."""
    rows = await db.all(
        f"SELECT {players.COLUMNS} FROM challenge_pings JOIN players ON id = player_id"
        f" WHERE {_DUE} ORDER BY match_id IS ?2 DESC, random() LIMIT ?4",
        guild_id,
        match_id,
        wall,
        limit,
    )
    return [players.from_values(*row) for row in rows]


async def claim(db: Writer, guild_id: int, match_id: int, wall: float, player: Player) -> bool:
    """Use up their ping of the day on this challenge, if they still have it."""
    sql = (
        "UPDATE challenge_pings SET match_id = ?2, pinged_at = ?3"
        f" WHERE {_DUE} AND player_id = ?4 RETURNING 1"
    )
    return bool(await db.value(sql, guild_id, match_id, wall, player.id))
