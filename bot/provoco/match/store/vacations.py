"""The `vacations` table."""

from dataclasses import astuple

from provoco.base.rules.players import Player
from provoco.base.store import players
from provoco.base.store.database import Queue, Reader, Writer
from provoco.base.store.schedules import Schedule, by_uptime
from provoco.match.rules.vacations import Vacation

SCHEDULE = Schedule(by_uptime, "vacations", "player_id", "ends_at")


async def get(db: Reader, player: Player) -> Vacation:
    """A player's vacation. Someone who was erased comes back to the allowance they had left."""
    sql = "SELECT year, banked, ends_at FROM vacations WHERE player_id = ?"
    row = await db.one(sql, player.id)
    erased = "SELECT year, banked FROM erased_vacations WHERE fingerprint = ?"
    return Vacation(*row or await db.one(erased, await players.fingerprint(db, player)) or ())


async def save(db: Writer, player: Player, vacation: Vacation) -> None:
    db.wake(Queue.TIMER, vacation.ends_at)
    await db.run("REPLACE INTO vacations VALUES (?, ?, ?, ?)", player.id, *astuple(vacation))
