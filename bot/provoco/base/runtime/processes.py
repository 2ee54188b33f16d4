"""Worker processes. One that dies or freezes costs only its own job. None outlives the bot."""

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

ATTEMPTS = 2  # The first may meet a process that died or froze while it was idle.
TIME_LIMIT = 120  # far beyond any search. It counts from when a job is handed in.
NICENESS = 10


class _Worker(ProcessPoolExecutor):
    def __init__(self) -> None:
        # Forking a process that has threads is unsafe.
        super().__init__(1, multiprocessing.get_context("spawn"), _begin)

    def kill(self) -> None:
        """Stands in for `kill_workers`, which needs Python 3.14."""
        for process in self._processes.values():
            process.kill()
        self.shutdown(wait=False)


class Processes:
    """Each worker is a pool of its own, since one dead process fails all of a pool's jobs."""

    def __init__(self) -> None:
        self._idle: list[_Worker] = []
        self._busy: set[_Worker] = set()

    async def run(self, job: Callable[[], Answer], attempts: int = ATTEMPTS) -> Answer:
        self._busy.add(worker := self._idle.pop() if self._idle else _Worker())
        try:
            async with asyncio.timeout(TIME_LIMIT):
                return await asyncio.get_running_loop().run_in_executor(worker, job)
        except (BrokenExecutor, TimeoutError) as error:
            log.warning("A worker process died or froze, and will be replaced")
            self._busy.remove(worker)
            worker.kill()
            if attempts == 1:
                raise BrokenExecutor from error
        finally:
            if worker in self._busy:
                self._busy.remove(worker)
                self._idle.append(worker)
        return await self.run(job, attempts - 1)

    def close(self) -> None:
        for worker in (*self._idle, *self._busy):
            worker.shutdown(wait=False)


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
