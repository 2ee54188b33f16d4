"""Where pictures are drawn: never on the event loop, and a replay only a part at a time."""

import asyncio
import contextlib
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial

from provoco.render.picture import png
from provoco.render.scene import Scene
from provoco_engine import start
from provoco_engine.games import GAMES


class DrawingPool:
    """One thread. Handing a picture to another process would cost as much as drawing it."""

    def __init__(self) -> None:
        self._thread = ThreadPoolExecutor(1, "draw")
        self._long_job = asyncio.Lock()

    async def draw(self, parts: Sequence[Callable[[], bytes]]) -> bytes:
        """Long jobs take turns, so a board waits behind one part of one replay at most."""
        drawn = []
        for part in parts:
            async with self._long_job if len(parts) > 1 else contextlib.nullcontext():
                drawn.append(await asyncio.get_running_loop().run_in_executor(self._thread, part))
        return b"".join(drawn)

    async def draw_opening(self, game: str = next(iter(GAMES))) -> None:
        """As a proof that drawing works, or to fill the caches."""
        await self.draw([partial(png, Scene(start(game)))])
