"""Keeps retries going while the clocks are stopped.

The outbox counts uptime, but a failed post must be tried again even while that stands still.
So the time that uptime misses is taken off every back-off.
"""

import time

from provoco.host import deliveries
from provoco.host.host import Host
from provoco.store import outbox

STEP = 1.0  # seconds; anything less isn't worth a write


class RetryClock:
    def __init__(self, host: Host) -> None:
        self._host = host
        self._lag: float | None = None
        """How far uptime was behind real time, when back-offs were last shortened."""

    async def catch_up(self) -> None:
        uptime = self._host.now().uptime
        lag = time.monotonic() - uptime
        if self._lag is None:
            self._lag = lag
        elif (missed := lag - self._lag) >= STEP:
            if await outbox.next_retry(self._host.db, uptime) is not None:
                await deliveries.shorten_back_offs(self._host, missed)
            self._lag = lag

    async def seconds_until_retry(self) -> float | None:
        uptime = self._host.now().uptime
        due_at = await outbox.next_retry(self._host.db, uptime)
        return None if due_at is None else max(due_at - uptime, STEP) + 0.001
