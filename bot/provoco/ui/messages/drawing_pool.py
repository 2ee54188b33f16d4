"""Where pictures are drawn: never on the event loop, and a replay only a part at a time."""

import asyncio
import contextlib
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial

from provoco.host.processes import Processes
from provoco.render.picture import png
from provoco.render.scene import Scene
from provoco_engine import start
from provoco_engine.games import GAMES

TIME_LIMIT = 5  # for one picture, or one part of a replay


class DrawingPool:
    def __init__(self, on_freeze: Callable[[], None]) -> None:
        self._on_freeze = on_freeze
        self._handed_in = asyncio.Semaphore(2)  # one job being drawn, and the next at hand
        self._thread = ThreadPoolExecutor(1, "draw")
        self._long_job = asyncio.Lock()
        self._process: Processes | None = None

    async def move_to_a_process(self) -> None:
        """Under load, a drawing thread holds up the event loop by competing for the interpreter.

        Only `provoco run` does this, since a new process imports the program's main module again.
        """
        process = Processes(1, TIME_LIMIT, on_freeze=self._on_freeze)
        await process.run(_warm_up)
        self._process = process

    async def draw(self, parts: Sequence[Callable[[], bytes]]) -> bytes:
        """Long jobs take turns, so a board waits behind one part of one replay at most."""
        drawn = []
        for part in parts:
            async with self._long_job if len(parts) > 1 else contextlib.nullcontext():
                drawn.append(await self._run(part))
        return b"".join(drawn)

    async def check(self) -> None:
        await self._run(partial(png, Scene(start(next(iter(GAMES))))))

    async def _run(self, job: Callable[[], bytes]) -> bytes:
        if self._process:
            async with self._handed_in:
                return await self._process.run(job)
        return await asyncio.get_running_loop().run_in_executor(self._thread, job)


def _warm_up() -> None:
    for game in GAMES:
        png(Scene(start(game)))
