"""The loops that run for as long as the bot does."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Sequence
from functools import partial
from typing import Any

from provoco.base.runtime import backups, scheduler
from provoco.base.runtime.host import Host
from provoco.base.runtime.retries import OF_A_ROW, Work
from provoco.base.runtime.scheduler import Loop
from provoco.base.store.database import Queue
from provoco.base.store.errors import NotSaved

log = logging.getLogger(__name__)


Round = Callable[[], Awaitable[float | None]]
"""Does what there is to do, and gives the seconds until there is more. None: until woken."""


class Background:
    def __init__(self, host: Host) -> None:
        self._host = host
        self._loops: list[asyncio.Task[None]] = []

    def start(self) -> None:
        """Start all the work that needs no Discord."""
        host, alarms = self._host, self._host.alarms
        self.repeat("heartbeat", partial(_heartbeat, host), host.health.wanted)
        for queue in (Queue.TIMER, Queue.CALENDAR):
            retries = [job.work for job in scheduler.jobs_of(host, queue)]
            work = partial(scheduler.run_due, host, queue)
            self.repeat(queue.name.lower(), work, alarms[queue].event, retries)
        for loop in host.hooks[scheduler.JOBS]:
            if isinstance(loop, Loop):
                woken = alarms[loop.queue].event if loop.queue else None
                self.repeat(
                    loop.name, partial(loop.do, host), woken, loop.retries, loop.first_after
                )
        self.repeat("backup", partial(backups.back_up_daily, host), after=backups.AFTER_START)

    def repeat(
        self,
        name: str,
        work: Round,
        woken: asyncio.Event | None = None,
        retries: Sequence[Work] = (),
        after: float = 0,
    ) -> None:
        """Run rounds of work until `stop`, whatever one of them raises.

        There is also a round whenever a row of one of the kinds in `retries` ends its back-off.
        """
        loop = self._loop(name, work, woken or asyncio.Event(), retries, after)
        self._loops.append(asyncio.create_task(loop))

    async def stop(self) -> None:
        if self._loops:
            await cancel_all([*self._loops, *self._host.tasks.values(), *self._host.health.tasks])

    async def _loop(
        self, name: str, work: Round, woken: asyncio.Event, retries: Sequence[Work], after: float
    ) -> None:
        wait = self._host.wait
        if after:
            await wait(woken, after)
        while True:
            woken.clear()
            try:
                seconds = await work()
            except Exception as error:
                if isinstance(error, NotSaved):
                    log.warning("The %s can't write to the database: %s", name, error.__cause__)
                else:
                    log.exception("The %s failed, and will try again", name)
                await wait(asyncio.Event(), OF_A_ROW.first)
            else:
                await wait(
                    woken, _soonest(seconds, self._host.retries.seconds_until_retry(retries))
                )


async def cancel_all(tasks: list[asyncio.Task[Any]]) -> None:
    for task in tasks:
        task.cancel()
    await asyncio.gather(*tasks, return_exceptions=True)


def _soonest(*waits: float | None) -> float | None:
    return min((seconds for seconds in waits if seconds is not None), default=None)


async def _heartbeat(host: Host) -> float:
    seconds = await host.health.check_regularly(host.heartbeat)
    host.wake()  # The system clock may have stepped, or the process may have been frozen.
    return seconds
