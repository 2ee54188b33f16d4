"""The `servers` table."""

from provoco.base.rules.servers import ERASED_AFTER, ServerSettings
from provoco.base.store.database import Reader, Writer
from provoco.base.store.schedules import Schedule, by_date
from provoco.base.store.settings import read_settings, write_settings

ERASURES = Schedule(by_date, "servers", "guild_id", "removed_at", delay=ERASED_AFTER)


async def settings(db: Reader, guild_id: int) -> ServerSettings:
    stored = await db.value("SELECT settings FROM servers WHERE guild_id = ?", guild_id)
    return read_settings(ServerSettings, stored or "{}")


async def save(db: Writer, guild_id: int, settings: ServerSettings) -> None:
    await db.run(
        "INSERT INTO servers (guild_id, settings) VALUES (?, ?)"
        " ON CONFLICT DO UPDATE SET settings = excluded.settings",
        guild_id,
        write_settings(settings),
    )


async def present(db: Reader) -> dict[int, int | None]:
    """The servers that the bot is thought to be in, each with the bot's user id there."""
    rows = await db.all("SELECT guild_id, bot_id FROM servers WHERE removed_at IS NULL")
    return {row["guild_id"]: row["bot_id"] for row in rows}


async def has_removed_bot(db: Reader, guild_id: int) -> bool:
    return await db.value("SELECT removed_at FROM servers WHERE guild_id = ?", guild_id) is not None


async def mark_present(db: Writer, guild_id: int, bot_id: int) -> None:
    await db.run(
        "INSERT INTO servers (guild_id, bot_id) VALUES (?, ?)"
        " ON CONFLICT DO UPDATE SET bot_id = excluded.bot_id, removed_at = NULL",
        guild_id,
        bot_id,
    )


async def mark_removed(db: Writer, guild_id: int, wall: float) -> None:
    await db.run(
        "INSERT INTO servers (guild_id, removed_at) VALUES (?, ?)"
        " ON CONFLICT DO UPDATE SET removed_at = excluded.removed_at",
        guild_id,
        wall,
    )
