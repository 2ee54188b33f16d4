"""What every use case needs: the database, the time, and a way to wake the background tasks."""

import asyncio
import contextlib
import math
import shutil
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Coroutine, Hashable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from provoco.base.rules.hooks import Hooks
from provoco.base.rules.times import Now
from provoco.base.runtime.health_checks import Check, HealthChecks
from provoco.base.runtime.retries import Retries
from provoco.base.runtime.uptime import GATEWAY, STORAGE, UptimeClock
from provoco.base.runtime.workers import Workers
from provoco.base.store import host_row
from provoco.base.store.database import Database, Queue, Reader, Writer
from provoco.base.store.errors import NotSaved

Wait = Callable[[asyncio.Event, float | None], Awaitable[object]]


PLENTY_OF_ROOM = 64 << 20  # bytes


async def wait_plainly(event: asyncio.Event, seconds: float | None) -> None:
    """Idle until the event is set or the time is up."""
    with contextlib.suppress(TimeoutError):
        async with asyncio.timeout(seconds):
            await event.wait()


@dataclass
class Alarm:
    """Wakes a background task when its queue gets work that is due before it means to look."""

    event: asyncio.Event = field(default_factory=asyncio.Event)
    set_for: float = math.inf


class Host:
    uptime: UptimeClock
    health: HealthChecks

    def __init__(
        self,
        path: Path,
        hooks: Hooks,
        wall: Callable[[], float],
        wait: Wait = wait_plainly,
        heartbeat: float = 30.0,
        # Looked up at each call, because a simulated Discord replaces it.
        monotonic: Callable[[], float] = lambda: time.monotonic(),
    ) -> None:
        self.hooks = hooks
        self.database = Database(path, hooks)
        self.workers = Workers()
        self.wait = wait
        self.heartbeat = heartbeat
        self.is_open = False
        self._clocks = monotonic, wall
        self.alarms = {queue: Alarm() for queue in Queue}
        self.checks: dict[str, Check] = {STORAGE: self._check_storage}
        """The health checks, by the fault that each one finds. The client adds its own."""
        self.retries = Retries(monotonic)
        self.tasks: dict[Hashable, asyncio.Task[None]] = {}
        """Those begun with `once` that are still running."""
        self.unanswered: set[int] = set()
        """The user ids of those whose latest answer didn't get through."""

    async def open(self) -> None:
        if not self.is_open:
            await self.database.open()
            self.uptime = UptimeClock(await host_row.load(self.db), *self._clocks, self.heartbeat)
            self.health = HealthChecks(self.uptime, self.checks, self.wake)
            self.is_open = True

    async def close(self) -> None:
        self.workers.close()
        if self.is_open:
            self.is_open = False
            self.uptime.stop(GATEWAY)
            with contextlib.suppress(NotSaved):
                async with self.database.transaction() as db:
                    await host_row.save(db, self.uptime.reading())
            await self.database.close()

    @property
    def db(self) -> Reader:
        """For reading outside a transaction."""
        return self.database.reader

    def now(self) -> Now:
        return self.uptime.now()

    def seconds_until(self, due_at: float | None) -> float | None:
        """How long to sleep for something due at this uptime. None: until woken."""
        if due_at is None or not self.uptime.running:
            return None
        # A little over, so that rounding can't wake a task just before its time.
        return max(due_at - self.now().uptime, 0) + 0.001

    def request_health_check(self) -> None:
        """Something has failed that may mean an outage, so don't wait for the next check."""
        if self.is_open and self.uptime.running:
            self.health.wanted.set()

    def wake(self) -> None:
        for queue, alarm in self.alarms.items():
            if queue is not Queue.COMPUTER:  # Its turns wait for no time.
                alarm.event.set()

    def once(
        self, key: Hashable, work: Callable[[], Coroutine[Any, Any, None]]
    ) -> asyncio.Task[None]:
        """Start a task that outlives its caller, or join the one that has this key."""
        if key not in self.tasks:
            self.tasks[key] = asyncio.create_task(work())
            self.tasks[key].add_done_callback(lambda _: self.tasks.pop(key))
        return self.tasks[key]

    @contextlib.asynccontextmanager
    async def transaction(self, trial: bool = False) -> AsyncIterator[Writer]:
        """While writes fail nobody can move, so the clocks stop until a check passes."""
        try:
            async with self.database.transaction(trial) as db:
                yield db
        except NotSaved:
            self.health.failed(STORAGE)
            raise
        if STORAGE in self.uptime.faults:
            self.health.wanted.set()  # This write may have been smaller than a move.
        for queue, due_at in db.scheduled.items():
            if due_at < self.alarms[queue].set_for:
                self.alarms[queue].event.set()

    async def note_commands_synced(self, digest: str) -> None:
        async with self.transaction() as db:
            await host_row.set_commands_synced(db, digest)

    async def _check_storage(self) -> None:
        """Also saves the uptime, so that a crash gives back little more than the outage."""
        # The probe would wear out a memory card, so it reaches the disk only if there is doubt.
        has_room = shutil.disk_usage(self.database.path).free > PLENTY_OF_ROOM
        async with self.database.transaction(
            trial=has_room and STORAGE not in self.uptime.faults
        ) as db:
            await host_row.probe_disk(db)
        async with self.database.transaction() as db:
            await host_row.save(db, self.uptime.reading())
