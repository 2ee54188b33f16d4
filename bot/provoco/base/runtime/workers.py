"""All processor work that must stay off the event loop.

A long job goes to a worker process, through a bounded and fair queue. A short one, such as a
picture, goes to a thread, since handing it to a process would cost as much as doing it.
"""

import asyncio
import contextlib
import os
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from concurrent.futures import BrokenExecutor, ThreadPoolExecutor

from provoco.base.rules.players import Player
from provoco.base.runtime.processes import Answer, Processes
from provoco_engine.errors import Refusal
from provoco_engine.text import Text

MOST_WORKERS = 4
MOST_WAITING, MOST_WAITING_A_PLAYER = 100, 4


class Busy(Refusal):
    def __init__(self) -> None:
        super().__init__(Text("I have a lot to work on just now. Try again in a minute."))


class Crashed(Refusal):
    def __init__(self) -> None:
        super().__init__(Text("Something broke while I was working that out. Try again later."))


class Workers:
    def __init__(self) -> None:
        # One core is left for the bot itself.
        count = min(max((os.cpu_count() or 1) - 1, 1), MOST_WORKERS)
        self._processes, self._free = Processes(), asyncio.Semaphore(count)
        self._waiting: Counter[int | None] = Counter()
        self._turns: dict[int | None, asyncio.Lock] = defaultdict(asyncio.Lock)
        self._thread, self._series = ThreadPoolExecutor(1), asyncio.Lock()

    async def run(self, player: Player, job: Callable[[], Answer]) -> Answer:
        """A player's long jobs join the queue one at a time, each behind everyone else's."""
        who = player.user_id  # since all guests share one `id`
        if self._waiting.total() >= MOST_WAITING or self._waiting[who] >= MOST_WAITING_A_PLAYER:
            raise Busy
        self._waiting[who] += 1
        try:
            async with self._turns[who], self._free:
                return await self._processes.run(job)
        except BrokenExecutor as error:
            raise Crashed from error
        finally:
            self._waiting[who] -= 1
            if not self._waiting[who]:
                del self._waiting[who], self._turns[who]

    async def run_short(self, jobs: Sequence[Callable[[], Answer]]) -> list[Answer]:
        """Run jobs in the thread. Batches take turns, so a board waits behind one job at most."""
        answers = []
        for job in jobs:
            async with self._series if len(jobs) > 1 else contextlib.nullcontext():
                answers.append(await asyncio.get_running_loop().run_in_executor(self._thread, job))
        return answers

    def close(self) -> None:
        self._processes.close()
        self._thread.shutdown(wait=False)
