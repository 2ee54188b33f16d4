"""Worker processes for the computer's thinking, behind a bounded and fair queue."""

import asyncio
import os
from collections import Counter, defaultdict
from collections.abc import Callable
from concurrent.futures import BrokenExecutor

from provoco.host.processes import Answer, Processes
from provoco_engine.errors import Refusal
from provoco_engine.text import Text

MOST_WORKERS = 4
TIME_LIMIT = 120  # far beyond any search, even at the lowest priority
MOST_WAITING, MOST_WAITING_A_PLAYER = 100, 4


class Busy(Refusal):
    def __init__(self) -> None:
        super().__init__(Text("The computer has a lot to think about. Try again in a minute."))


class Workers:
    def __init__(self) -> None:
        # One core is left for the bot itself.
        count = min(max((os.cpu_count() or 1) - 1, 1), MOST_WORKERS)
        self._processes = Processes(count, TIME_LIMIT, niceness=10)
        self._free = asyncio.Semaphore(count)
        self._waiting: Counter[int] = Counter()
        self._turns: dict[int, asyncio.Lock] = defaultdict(asyncio.Lock)

    async def run(self, player_id: int, job: Callable[[], Answer]) -> Answer:
        """A player's jobs join the queue one at a time, each behind everyone else's."""
        if (
            self._waiting.total() >= MOST_WAITING
            or self._waiting[player_id] >= MOST_WAITING_A_PLAYER
        ):
            raise Busy
        self._waiting[player_id] += 1
        try:
            async with self._turns[player_id], self._free:
                return await self._processes.run(job)
        except BrokenExecutor:
            raise Busy from None
        finally:
            self._waiting[player_id] -= 1
            if not self._waiting[player_id]:
                del self._waiting[player_id], self._turns[player_id]

    def close(self) -> None:
        self._processes.close()
