"""The `notes` table."""

from provoco.base.rules.players import Player
from provoco.base.store.database import Reader, Writer


async def get(db: Reader, match_id: int, player: Player) -> str:
    sql = "SELECT text FROM notes WHERE match_id = ? AND player_id = ?"
    return str(await db.value(sql, match_id, player.id) or "")


async def save(db: Writer, match_id: int, player: Player, text: str) -> None:
    if text:
        await db.run("REPLACE INTO notes VALUES (?, ?, ?)", match_id, player.id, text)
    else:
        await db.run("DELETE FROM notes WHERE match_id = ? AND player_id = ?", match_id, player.id)
