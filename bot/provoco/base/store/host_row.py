"""The one row of the `host` table: the bot's own clock, and what it last told Discord."""

from typing import NamedTuple

from provoco.base.store.database import Reader, Writer

DISK_PROBE_SIZE = 96 * 1024  # more than the pages that a move writes


class Reading(NamedTuple):
    uptime: float
    alive_at: float | None
    downtime: float


async def load(db: Reader) -> Reading:
    [row] = await db.all("SELECT uptime, alive_at, downtime FROM host")
    return Reading(*row)


async def save(db: Writer, reading: Reading) -> None:
    await db.run("UPDATE host SET uptime = ?, alive_at = ?, downtime = ?", *reading)


async def probe_disk(db: Writer) -> None:
    """Write and delete a blob, which fails unless the disk has room to save a move."""
    await db.run("INSERT INTO disk_probe VALUES (zeroblob(?))", DISK_PROBE_SIZE)
    await db.run("DELETE FROM disk_probe")


async def commands_synced(db: Reader) -> str:
    """A digest of the slash commands as they were last sent to Discord."""
    return str(await db.value("SELECT commands FROM host"))


async def set_commands_synced(db: Writer, digest: str) -> None:
    await db.run("UPDATE host SET commands = ?", digest)
