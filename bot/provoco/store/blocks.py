"""The `blocks` table."""

from provoco.core.players import Player
from provoco.store import players
from provoco.store.database import Reader, Writer


async def exists(db: Reader, player: Player, blocked: Player) -> bool:
    sql = "SELECT 1 FROM blocks WHERE player_id = ? AND blocked_id = ?"
    return bool(await db.value(sql, player.id, blocked.id))


async def add(db: Writer, player: Player, blocked: Player) -> None:
    await db.run("REPLACE INTO blocks VALUES (?, ?)", player.id, blocked.id)


async def remove(db: Writer, player: Player, blocked_id: int) -> None:
    await db.run("DELETE FROM blocks WHERE player_id = ? AND blocked_id = ?", player.id, blocked_id)


async def of_player(db: Reader, player: Player) -> list[Player]:
    sql = (
        f"SELECT {players.COLUMNS} FROM blocks JOIN players ON id = blocked_id WHERE player_id = ?"
    )
    return [players.from_values(*row) for row in await db.all(f"{sql} ORDER BY name", player.id)]
