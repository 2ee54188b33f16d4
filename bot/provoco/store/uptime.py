"""The bot's own clock."""

from typing import NamedTuple

from provoco.store.database import Reader, Writer


class Reading(NamedTuple):
    uptime: float
    alive_at: float | None
    downtime: float


async def load(db: Reader) -> Reading:
    [row] = await db.all("SELECT uptime, alive_at, downtime FROM host")
    return Reading(*row)


async def save(db: Writer, reading: Reading) -> None:
    await db.run("UPDATE host SET uptime = ?, alive_at = ?, downtime = ?", *reading)
