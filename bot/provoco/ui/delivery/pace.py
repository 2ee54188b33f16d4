"""Keeps the bot under Discord's 50 requests a second, without ever making a board wait."""

import asyncio
import time
from contextvars import ContextVar

can_wait = ContextVar("can_wait", default=False)
"""Set by a task whose requests nobody is waiting for."""


class Pace:
    INTERVAL = 1 / 40  # The other ten a second are for a sudden run of boards.
    LONGEST_DEBT = 1.0  # Discord's limit looks back no further.

    def __init__(self) -> None:
        self._free_at = 0.0

    async def turn(self) -> None:
        """Call before each request. An urgent one goes at once, and delays those that can wait."""
        now = time.monotonic()
        ahead = max(self._free_at - now, 0)
        if can_wait.get() or ahead < self.LONGEST_DEBT:
            self._free_at = now + ahead + self.INTERVAL
        if can_wait.get() and ahead:
            await asyncio.sleep(ahead)
