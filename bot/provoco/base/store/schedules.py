"""When work falls due. Each schedule is a column of some table, so a restart loses nothing."""

from collections.abc import Callable, Collection
from dataclasses import dataclass
from typing import Generic, NamedTuple, TypeVar

from provoco.base.rules.times import DAY, Now, Uptime, WallTime
from provoco.base.store.database import Queue, Reader, Writer

Moment = TypeVar("Moment", Uptime, WallTime)


class Due(NamedTuple):
    row_id: int
    at: float


def by_uptime(now: Now) -> Uptime:
    return now.uptime


def by_date(now: Now) -> WallTime:
    return now.wall


@dataclass(frozen=True)
class Schedule(Generic[Moment]):
    clock: Callable[[Now], Moment]
    table: str
    key: str = "id"
    column: str = "due_at"
    only: str = "TRUE"
    """An SQL condition that picks the scheduled rows."""
    delay: float = 0
    """How long after the column's time a row is due."""
    furthest: float | None = None
    """For work that recurs by the calendar: no row is ever rightly due further ahead."""

    async def next_due(self, db: Reader, leaving_out: Collection[int]) -> Due | None:
        rows = await db.few(
            f"SELECT {self.key}, {self.column} FROM {self.table}"
            f" WHERE {self.column} IS NOT NULL AND {self.only} ORDER BY 2 LIMIT ?",
            len(leaving_out) + 1,
        )
        return next((Due(key, at + self.delay) for key, at in rows if key not in leaving_out), None)

    async def is_too_far_ahead(self, db: Reader, now: Now) -> bool:
        """Whether a row is due past `furthest`, as when a fast system date has been put right."""
        sql = f"SELECT 1 FROM {self.table} WHERE {self.column} > ?"
        return bool(self.furthest and await db.value(sql, self.clock(now) + self.furthest))

    async def bring_back(self, db: Writer, now: Now) -> None:
        """Move rows that are too far ahead back by whole days, so that each keeps its hour."""
        days = f"1 + CAST(({self.column} - ?1) / {DAY} AS INTEGER)"
        await db.run_long(
            f"UPDATE {self.table} SET {self.column} = {self.column} - {DAY} * ({days})"
            f" WHERE {self.column} > ?1",
            self.clock(now) + (self.furthest or 0),
        )

    async def set_due(self, db: Writer, row_id: int, at: Moment | None) -> None:
        await db.run(f"UPDATE {self.table} SET {self.column} = ? WHERE {self.key} = ?", at, row_id)
        db.wake(Queue.CALENDAR)
