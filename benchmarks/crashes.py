"""Kills the real process 200 times in play. `tests.loopback.crashes` has the checks."""

import asyncio
import tempfile

from tqdm import trange

from tests.loopback.crashes import crash_run

with tempfile.TemporaryDirectory() as folder:
    print(asyncio.run(crash_run(folder, trange(200, desc="kills"))))
