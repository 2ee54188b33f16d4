"""The `spectators` table: who follows a game under way."""

from provoco.base.rules.players import Player
from provoco.base.rules.times import Now
from provoco.base.store import players
from provoco.base.store.database import Reader, Writer
from provoco.match.rules.match import Match, has_new_result


async def add(db: Writer, match_id: int, player: Player) -> None:
    await db.run("INSERT OR IGNORE INTO spectators VALUES (?, ?)", match_id, player.id)


async def of_match(db: Reader, match_id: int) -> list[Player]:
    sql = "SELECT player_id FROM spectators WHERE match_id = ?"
    return await players.people(db, await db.column(sql, match_id))


async def includes(db: Reader, match_id: int, player: Player) -> bool:
    sql = "SELECT 1 FROM spectators WHERE match_id = ? AND player_id = ?"
    return bool(await db.value(sql, match_id, player.id))


async def match_changed(db: Writer, before: Match, match: Match, _: Now) -> None:
    if has_new_result(before, match):
        await db.run("DELETE FROM spectators WHERE match_id = ?", match.id)
