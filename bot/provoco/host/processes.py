"""A pool of processes that replaces a dead one, and never outlives the bot."""

import asyncio
import logging
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from typing import TypeVar

log = logging.getLogger(__name__)

Answer = TypeVar("Answer")

ATTEMPTS = 3


class Processes:
    def __init__(self, count: int, niceness: int = 0) -> None:
        self._count, self._niceness = count, niceness
        self._pool: ProcessPoolExecutor | None = None

    async def run(self, job: Callable[[], Answer], attempts: int = ATTEMPTS) -> Answer:
        # Spawned, because forking a process that has threads is unsafe.
        pool = self._pool = self._pool or ProcessPoolExecutor(
            self._count, multiprocessing.get_context("spawn"), _begin, (self._niceness,)
        )
        try:
            return await asyncio.get_running_loop().run_in_executor(pool, job)
        except BrokenExecutor:
            if self._pool is pool:
                log.warning("A worker process died, and will be replaced")
                self.close()
            if attempts == 1:
                raise
        return await self.run(job, attempts - 1)

    def close(self) -> None:
        if self._pool:
            self._pool.shutdown(wait=False)
            self._pool = None


def _begin(niceness: int) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the bot to handle.
    if hasattr(os, "nice"):
        os.nice(niceness)
    threading.Thread(target=_end_with_the_bot, daemon=True).start()


def _end_with_the_bot() -> None:
    """A killed bot can't stop its workers, and they would wait for a job for ever."""
    parent = multiprocessing.parent_process()
    assert parent is not None
    parent.join()
    os._exit(0)
