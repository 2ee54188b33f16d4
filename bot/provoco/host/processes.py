"""A pool of processes that replaces a dead or frozen one, and never outlives the bot."""

import asyncio
import logging
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from multiprocessing.context import SpawnContext, SpawnProcess
from typing import Any, TypeVar

log = logging.getLogger(__name__)

Answer = TypeVar("Answer")

ATTEMPTS = 3
TIME_LIMIT = 120  # far beyond any search. It counts from when a job is handed in.
NICENESS = 10


class _Spawner(SpawnContext):
    """Remembers its processes, since a pool offers no way to kill one that is frozen.

    They are spawned, because forking a process that has threads is unsafe.
    """

    def __init__(self) -> None:
        self.spawned: list[SpawnProcess] = []

    def Process(self, *arguments: Any, **keywords: Any) -> SpawnProcess:  # type: ignore[override]
        self.spawned.append(SpawnProcess(*arguments, **keywords))
        return self.spawned[-1]


class Processes:
    def __init__(self, count: int) -> None:
        self._count = count
        self._pool: ProcessPoolExecutor | None = None
        self._spawner = _Spawner()

    async def run(self, job: Callable[[], Answer], attempts: int = ATTEMPTS) -> Answer:
        pool = self._pool = self._pool or ProcessPoolExecutor(self._count, self._spawner, _begin)
        try:
            async with asyncio.timeout(TIME_LIMIT):
                return await asyncio.get_running_loop().run_in_executor(pool, job)
        except (BrokenExecutor, TimeoutError) as error:
            if self._pool is pool:
                log.warning("A worker process died or froze, and will be replaced")
                if isinstance(error, TimeoutError):
                    for process in self._spawner.spawned:
                        process.kill()
                self._spawner = _Spawner()
                self.close()
            if attempts == 1:
                raise BrokenExecutor from error
        return await self.run(job, attempts - 1)

    def close(self) -> None:
        if self._pool:
            self._pool.shutdown(wait=False)
            self._pool = None


def _begin() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the bot to handle.
    if hasattr(os, "nice"):
        os.nice(NICENESS)
    threading.Thread(target=_end_with_the_bot, daemon=True).start()


def _end_with_the_bot() -> None:
    """A killed bot can't stop its workers, and they would wait for a job for ever."""
    parent = multiprocessing.parent_process()
    assert parent is not None
    parent.join()
    os._exit(0)
