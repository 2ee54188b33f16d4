"""Keeps the bot under Discord's 50 requests a second, with boards ahead of all that can wait."""

import asyncio
import time
from contextvars import ContextVar

from provoco.core.rate_limits import Limit

can_wait = ContextVar("can_wait", default=False)
"""Set by a task whose requests nobody is waiting for."""

REQUESTS = Limit(at_once=7, then_every=1 / 40)  # with a few to spare, since they arrive unevenly


class Pace:
    def __init__(self) -> None:
        self._rested_at = 0.0
        self._unhurried = asyncio.Lock()

    async def turn(self) -> None:
        """Call before each request. One that can wait leaves the burst to those that can't."""
        if can_wait.get():
            async with self._unhurried:
                while (ahead := self._rested_at - time.monotonic()) > REQUESTS.then_every:
                    await asyncio.sleep(ahead)
        now = time.monotonic()
        due_at, self._rested_at = REQUESTS.take(self._rested_at, now)
        if due_at > now:
            await asyncio.sleep(due_at - now)
