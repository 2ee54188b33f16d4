"""The `blocks` table, and `erased_blocks` for those on people who were erased."""

from provoco.core.players import Player
from provoco.store import fingerprints, players
from provoco.store.database import Reader, Writer


async def exists(db: Reader, player: Player, blocked: Player) -> bool:
    sql = (
        "SELECT 1 FROM blocks WHERE player_id = ?1 AND blocked_id = ?2"
        " UNION ALL SELECT 1 FROM erased_blocks WHERE player_id = ?1 AND fingerprint = ?3"
    )
    return bool(await db.value(sql, player.id, blocked.id, await fingerprints.of(db, blocked)))


async def add(db: Writer, player: Player, blocked: Player) -> None:
    await remove_erased(
        db, player, await fingerprints.of(db, blocked)
    )  # so that one lift is enough
    await db.run("REPLACE INTO blocks VALUES (?, ?)", player.id, blocked.id)


async def remove(db: Writer, player: Player, blocked_id: int) -> None:
    await db.run("DELETE FROM blocks WHERE player_id = ? AND blocked_id = ?", player.id, blocked_id)


async def of_player(db: Reader, player: Player) -> list[Player]:
    sql = (
        f"SELECT {players.COLUMNS} FROM blocks JOIN players ON id = blocked_id WHERE player_id = ?"
    )
    return [players.from_values(*row) for row in await db.all(f"{sql} ORDER BY name", player.id)]


async def erased_of_player(db: Reader, player: Player) -> list[bytes]:
    sql = "SELECT fingerprint FROM erased_blocks WHERE player_id = ? ORDER BY 1"
    return await db.column(sql, player.id)


async def remove_erased(db: Writer, player: Player, fingerprint: bytes) -> None:
    sql = "DELETE FROM erased_blocks WHERE player_id = ? AND fingerprint = ?"
    await db.run(sql, player.id, fingerprint)
