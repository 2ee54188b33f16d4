"""Worker processes for the computer's thinking, behind a bounded and fair queue."""

import asyncio
import logging
import multiprocessing
import os
import signal
import threading
from collections import Counter, defaultdict
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from typing import TypeVar

from provoco_engine.errors import Refusal

log = logging.getLogger(__name__)

Answer = TypeVar("Answer")

MOST_WORKERS = 4
MOST_WAITING, MOST_WAITING_A_PLAYER = 100, 4
ATTEMPTS = 3


class Busy(Refusal):
    def __init__(self) -> None:
        super().__init__("The computer has a lot to think about. Try again in a minute.")


class Workers:
    def __init__(self) -> None:
        # One core is left for the bot itself.
        self._count = min(max((os.cpu_count() or 1) - 1, 1), MOST_WORKERS)
        self._pool: ProcessPoolExecutor | None = None
        self._free = asyncio.Semaphore(self._count)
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
                return await self._run(job)
        finally:
            self._waiting[player_id] -= 1
            if not self._waiting[player_id]:
                del self._waiting[player_id], self._turns[player_id]

    def close(self) -> None:
        if self._pool:
            self._pool.shutdown(wait=False, cancel_futures=True)
            self._pool = None

    async def _run(self, job: Callable[[], Answer]) -> Answer:
        for _ in range(ATTEMPTS):
            # Spawned, because forking a process that has threads is unsafe.
            pool = self._pool = self._pool or ProcessPoolExecutor(
                self._count, multiprocessing.get_context("spawn"), _begin_work
            )
            try:
                return await asyncio.get_running_loop().run_in_executor(pool, job)
            except BrokenExecutor:
                log.warning("A worker died, so its job starts again")
                if self._pool is pool:
                    self.close()
        raise Busy


def _begin_work() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the bot to handle.
    if hasattr(os, "nice"):
        os.nice(10)
    threading.Thread(target=_end_with_the_bot, daemon=True).start()


def _end_with_the_bot() -> None:
    """A killed bot can't stop its workers, and they would wait for a job for ever."""
    parent = multiprocessing.parent_process()
    assert parent is not None
    parent.join()
    os._exit(0)
