"""The `vacations` table."""

from collections.abc import Collection
from dataclasses import astuple

from provoco.core.players import Player
from provoco.core.vacations import Vacation
from provoco.store import fingerprints
from provoco.store.database import Queue, Reader, Writer


async def get(db: Reader, player: Player) -> Vacation:
    """Someone who was erased has only what they had left."""
    row = await db.one("SELECT year, banked, ends_at FROM vacations WHERE player_id = ?", player.id)
    erased = "SELECT year, banked FROM erased_vacations WHERE fingerprint = ?"
    return Vacation(*row or await db.one(erased, await fingerprints.of(db, player)) or ())


async def save(db: Writer, player: Player, vacation: Vacation) -> None:
    db.schedule(Queue.TIMER, vacation.ends_at)
    await db.run("REPLACE INTO vacations VALUES (?, ?, ?, ?)", player.id, *astuple(vacation))


async def next_to_end(db: Reader, leaving_out: Collection[int]) -> tuple[int, float] | None:
    """A player's id, and the uptime at which their allowance runs out."""
    sql = "SELECT player_id, ends_at FROM vacations WHERE ends_at IS NOT NULL ORDER BY ends_at"
    return await db.earliest(sql, leaving_out=leaving_out)
