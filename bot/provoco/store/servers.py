"""The `servers` table."""

import json
from dataclasses import asdict

from provoco.core.servers import ServerSettings
from provoco.store.database import Session


async def settings(db: Session, guild_id: int) -> ServerSettings:
    stored = await db.value("SELECT settings FROM servers WHERE guild_id = ?", guild_id)
    return ServerSettings(**json.loads(stored or "{}"))


async def save(db: Session, guild_id: int, settings: ServerSettings) -> None:
    await db.run(
        "INSERT INTO servers (guild_id, settings) VALUES (?, ?)"
        " ON CONFLICT DO UPDATE SET settings = excluded.settings",
        guild_id,
        json.dumps(asdict(settings)),
    )
