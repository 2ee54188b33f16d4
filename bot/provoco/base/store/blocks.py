"""The `blocks` table, and `erased_blocks` for those on people who were erased."""

import json
from collections.abc import Sequence

from provoco.base.rules.players import Player
from provoco.base.store import players
from provoco.base.store.database import Reader, Writer


async def exists(db: Reader, player: Player, blocked: Player) -> bool:
    sql = (
        "SELECT 1 FROM blocks WHERE player_id = ?1 AND blocked_id = ?2"
        " UNION ALL SELECT 1 FROM erased_blocks WHERE player_id = ?1 AND fingerprint = ?3"
    )
    return bool(await db.value(sql, player.id, blocked.id, await players.fingerprint(db, blocked)))


async def among(db: Reader, people: Sequence[Player]) -> set[frozenset[int]]:
    """Each pair of ids in which one of these people has blocked the other."""
    ids = json.dumps([each.id for each in people])
    theirs = "WHERE player_id IN (SELECT value FROM json_each(?))"
    pairs = set(map(frozenset, await db.all(f"SELECT * FROM blocks {theirs}", ids)))
    if erased := await db.all(f"SELECT fingerprint, player_id FROM erased_blocks {theirs}", ids):
        back = {await players.fingerprint(db, each): each.id for each in people}
        pairs |= {frozenset((back[mark], blocker)) for mark, blocker in erased if mark in back}
    return pairs


async def add(db: Writer, player: Player, blocked: Player) -> None:
    # Drop any block from before they were erased, so that unblocking once is enough.
    await remove_erased(db, player, await players.fingerprint(db, blocked))
    await db.run("REPLACE INTO blocks VALUES (?, ?)", player.id, blocked.id)


async def remove(db: Writer, player: Player, blocked_id: int) -> bool:
    """Says whether there was such a block."""
    sql = "DELETE FROM blocks WHERE player_id = ? AND blocked_id = ? RETURNING 1"
    return bool(await db.few(sql, player.id, blocked_id))


async def of_player(db: Reader, player: Player) -> list[Player]:
    sql = (
        f"SELECT {players.COLUMNS} FROM blocks JOIN players ON id = blocked_id WHERE player_id = ?"
    )
    return [players.from_values(*row) for row in await db.all(f"{sql} ORDER BY name", player.id)]


async def erased_of_player(db: Reader, player: Player) -> list[bytes]:
    sql = "SELECT fingerprint FROM erased_blocks WHERE player_id = ? ORDER BY 1"
    return await db.column(sql, player.id)


async def remove_erased(db: Writer, player: Player, fingerprint: bytes) -> bool:
    sql = "DELETE FROM erased_blocks WHERE player_id = ? AND fingerprint = ? RETURNING 1"
    return bool(await db.few(sql, player.id, fingerprint))
