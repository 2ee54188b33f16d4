"""Those who are pinged at each board of the crowd's game."""

from provoco.core.players import Player
from provoco.store import players
from provoco.store.database import Reader, Writer


async def of_match(db: Reader, match_id: int) -> list[Player]:
    sql = "SELECT player_id FROM followers WHERE match_id = ?"
    return await players.people(db, await db.column(sql, match_id))


async def add(db: Writer, match_id: int, player: Player) -> None:
    await db.run("INSERT OR IGNORE INTO followers VALUES (?, ?)", match_id, player.id)


async def remove(db: Writer, match_id: int, player: Player) -> None:
    await db.run("DELETE FROM followers WHERE match_id = ? AND player_id = ?", match_id, player.id)
