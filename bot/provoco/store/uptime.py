"""The bot's own clock."""

from typing import NamedTuple

from provoco.store.database import Session


class Reading(NamedTuple):
    uptime: float
    alive_at: float | None
    downtime: float


async def load(db: Session) -> Reading:
    [row] = await db.all("SELECT uptime, alive_at, downtime FROM host")
    return Reading(*row)


async def save(db: Session, reading: Reading) -> None:
    await db.run("UPDATE host SET uptime = ?, alive_at = ?, downtime = ?", *reading)
