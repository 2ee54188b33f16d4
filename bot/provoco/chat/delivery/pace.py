"""Makes requests wait for their turn under a limit."""

import asyncio
import time
from contextvars import ContextVar

from provoco.base.rules.rate_limits import Limit
from provoco.base.runtime.host import Wait, wait_plainly

can_wait = ContextVar("can_wait", default=False)
"""Set by a task whose requests nobody is waiting for."""


class Pace:
    def __init__(self, limit: Limit, wait: Wait = wait_plainly) -> None:
        self._limit, self._wait = limit, wait
        self._bucket_full_at = 0.0
        self._unhurried = asyncio.Lock()

    def rest(self, seconds: float) -> None:
        """Hold back every request for this many seconds."""
        burst = self._limit.at_once * self._limit.then_every
        self._bucket_full_at = max(self._bucket_full_at, time.monotonic() + seconds + burst)

    async def turn(self, can_wait: bool = False) -> None:
        """Wait until a request may go. One that `can_wait` leaves the burst to urgent ones."""
        if can_wait:
            async with self._unhurried:
                while (ahead := self._bucket_full_at - time.monotonic()) > self._limit.then_every:
                    await self._wait(asyncio.Event(), ahead)
        now = time.monotonic()
        due_at, self._bucket_full_at = self._limit.take(self._bucket_full_at, now)
        if due_at > now:
            await self._wait(asyncio.Event(), due_at - now)
