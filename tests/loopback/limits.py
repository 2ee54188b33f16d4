"""What makes the stand-in harsh: Discord's deadlines and rate limits, and a slow link to it."""

import asyncio
import time
from collections import deque
from dataclasses import dataclass, field

FIRST_RESPONSE_SECONDS = 3
TOKEN_SECONDS = 15 * 60
REQUESTS_A_SECOND = 50  # for the whole bot, apart from answers to interactions
# Discord publishes no figure for a route. This is the one usually seen for a channel's messages.
ROUTE_LIMIT, ROUTE_SECONDS = 5, 5
# Making threads has a limit of its own for each server. This is what others report of it.
THREAD_LIMIT, THREAD_SECONDS = 50, 300
PACKET = 4096  # bytes


class Window:
    """Allows so many requests in a stretch of time that begins with the first of them."""

    def __init__(self, limit, seconds):
        self.limit, self.seconds = limit, seconds
        self.remaining, self._ends_at = limit, 0

    @property
    def reset_after(self):
        return max(self._ends_at - time.perf_counter(), 0.001)

    def take(self):
        if time.perf_counter() >= self._ends_at:
            self.remaining, self._ends_at = self.limit, time.perf_counter() + self.seconds
        if not self.remaining:
            return False
        self.remaining -= 1
        return True


@dataclass
class Link:
    """The network between the bot and Discord."""

    round_trip: float = 0
    bits_a_second: float | None = None  # upward; None for no limit
    upload_holds: deque = field(default_factory=deque)  # seconds, for each of the next uploads
    bytes_up: int = 0
    _turn: asyncio.Lock = field(default_factory=asyncio.Lock)

    async def cross(self):
        if self.round_trip:
            await asyncio.sleep(self.round_trip / 2)

    async def carry_up(self, size, is_upload):
        """Requests share the uplink a packet at a time, as TCP's connections roughly do."""
        self.bytes_up += size
        if is_upload and self.upload_holds:
            await asyncio.sleep(self.upload_holds.popleft())
        for sent in range(0, size if self.bits_a_second else 0, PACKET):
            async with self._turn:
                await asyncio.sleep(8 * min(PACKET, size - sent) / self.bits_a_second)
        await self.cross()


class Exchange:
    """One interaction, and what became of it."""

    def __init__(self):
        self.sent_at, self.acknowledged_at, self.answered_at = time.perf_counter(), None, None
        self.answer = asyncio.get_running_loop().create_future()  # the first, as JSON

    @property
    def age(self):
        return time.perf_counter() - self.sent_at

    @property
    def failed(self):
        """Whether its sender has been shown "This interaction failed"."""
        return self.acknowledged_at is None and self.age > FIRST_RESPONSE_SECONDS
