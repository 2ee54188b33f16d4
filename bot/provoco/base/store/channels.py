"""The `channels` table: who could view each channel, when the bot last could tell."""

import json
from collections.abc import Mapping

from provoco.base.rules.viewers import Viewers
from provoco.base.store.database import Reader, Row, Writer


def last_known(db: Reader, channel_id: int) -> Viewers | None:
    row = db.one_now("SELECT * FROM channels WHERE channel_id = ?", channel_id)
    return _viewers(row) if row else None


async def of_server(db: Reader, guild_id: int) -> dict[int, Viewers]:
    rows = await db.all("SELECT * FROM channels WHERE guild_id = ?", guild_id)
    return {row["channel_id"]: _viewers(row) for row in rows}


async def save(db: Writer, guild_id: int, channels: Mapping[int, Viewers]) -> None:
    for channel_id, viewers in channels.items():
        values = channel_id, guild_id, viewers.is_public, json.dumps(viewers.rules)
        await db.run("REPLACE INTO channels VALUES (?, ?, ?, ?)", *values)


def _viewers(row: Row) -> Viewers:
    rules = {int(role_id): allowed for role_id, allowed in json.loads(row["rules"]).items()}
    return Viewers(bool(row["is_public"]), rules)
