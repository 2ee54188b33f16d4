"""Finds games under way, practice aside, by the position on their boards."""

import json
from collections.abc import Collection

from provoco.base.rules.players import Player
from provoco.base.store.database import Reader
from provoco.match.rules.match import Match
from provoco.match.store import matches

_STANDING = """
    SELECT id FROM matches INDEXED BY matches_by_position
    WHERE status = 'playing' AND guild_id IS NOT NULL
    AND position IN (SELECT value FROM json_each(?2)) AND game = ?1
"""


async def anywhere(db: Reader, game: str, texts: Collection[str]) -> bool:
    return bool(await db.column(f"{_STANDING} LIMIT 1", game, json.dumps(list(texts))))


async def near(
    db: Reader, game: str, texts: Collection[str], player: Player, guild_id: int | None
) -> list[Match]:
    """Games at these positions that are this player's, this server's, or a crowd's."""
    whose = "?3 IN (white_id, black_id) OR guild_id = ?4 OR kind != 'people'"
    condition = f"matches.id IN ({_STANDING} AND ({whose}))"
    return await matches.where(db, condition, game, json.dumps(list(texts)), player.id, guild_id)
