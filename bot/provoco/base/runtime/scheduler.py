"""The one way in which scheduled work is done: when it falls due, alone, and again if it fails."""

import math
from collections.abc import Awaitable, Callable, Sequence
from typing import NamedTuple

from provoco.base.rules.hooks import Hook
from provoco.base.rules.times import Uptime, WallTime
from provoco.base.runtime.host import Host
from provoco.base.runtime.retries import Work
from provoco.base.store.database import Queue
from provoco.base.store.schedules import Schedule


class Job(NamedTuple):
    schedule: Schedule[Uptime] | Schedule[WallTime]
    work: Work
    do: Callable[[Host, int], Awaitable[None]]
    """Takes a row's id. It must leave that row due later, or not at all."""
    pause: float = 0
    """Seconds to leave after each row, for work that would otherwise flood the outbox."""
    queue: Queue = Queue.CALENDAR


class Loop(NamedTuple):
    """Recurring work that is not driven by a column of due times."""

    name: str
    do: Callable[[Host], Awaitable[float | None]]
    """Gives the seconds until its next round. None: until its queue is woken."""
    first_after: float = 0
    queue: Queue | None = None
    retries: Sequence[Work] = ()


JOBS: Hook[Job | Loop] = Hook()


def jobs_of(host: Host, queue: Queue) -> list[Job]:
    return [each for each in host.hooks[JOBS] if isinstance(each, Job) and each.queue is queue]


async def run_due(host: Host, queue: Queue) -> float | None:
    """Do what has fallen due, and say how many seconds it is until there is more."""
    alarm, jobs = host.alarms[queue], jobs_of(host, queue)
    alarm.set_for = math.inf
    for job in jobs:
        if await job.schedule.is_too_far_ahead(host.db, host.now()):
            async with host.transaction() as db:
                await job.schedule.bring_back(db, host.now())
    while host.uptime.running and (soonest := await _soonest(host, jobs)):
        seconds, job, row_id = soonest
        if seconds > 0:
            alarm.set_for = host.now().after(seconds)
            return host.seconds_until(alarm.set_for)
        with host.retries.guard(job.work, row_id):
            await job.do(host, row_id)
        if job.pause:
            return job.pause
    return None


async def next_on_timer(host: Host) -> tuple[int, float] | None:
    """The id of the row that the timer does next, and the uptime at which that is due."""
    heads = [
        await job.schedule.next_due(host.db, host.retries.backing_off(job.work))
        for job in jobs_of(host, Queue.TIMER)
    ]
    return min(filter(None, heads), key=lambda head: head.at, default=None)


async def _soonest(host: Host, jobs: Sequence[Job]) -> tuple[float, Job, int] | None:
    """For the row that is due first: the seconds until then, its job, and its id."""
    now = host.now()
    heads = [
        (due.at - job.schedule.clock(now), job, due.row_id)
        for job in jobs
        if (due := await job.schedule.next_due(host.db, host.retries.backing_off(job.work)))
    ]
    return min(heads, key=lambda head: head[0], default=None)
