"""Processor time for a tapped move, here and in an earlier release, side by side."""

import argparse
import asyncio
import shutil
import subprocess
import sys
import tempfile
from contextlib import AsyncExitStack
from pathlib import Path

import psutil
import uvloop

from benchmarks.capacity import Bench
from benchmarks.release import RELEASE, check_out
from benchmarks.world import World
from tests.loopback.process import ROOT, BotProcess
from tests.loopback.stand_in import StandIn, until

SERVERS, RATE, SECONDS, ROUNDS = 100, 8, 15, 6
# The release writes the database that both bots start from, since it can't read a newer format.
WRITE_DATABASE = f"""
from pathlib import Path
from benchmarks.world import World
from tests.loopback.stand_in import StandIn
World(Path("provoco.db"), StandIn(), {SERVERS})
"""


def write_database(folder):
    paths = "bot:engine:assets"
    subprocess.run(
        [sys.executable, "-c", WRITE_DATABASE], cwd=folder, env={"PYTHONPATH": paths}, check=True
    )


def processor_seconds(bench):
    bot = psutil.Process(bench.bot.process.pid)
    return sum(sum(each.cpu_times()[:2]) for each in (bot, *bot.children()))


async def running(stack, checkout, database):
    folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
    discord = await stack.enter_async_context(StandIn())
    bot = BotProcess(discord, folder, checkout)
    bench = Bench(bot, World(folder / "unused.db", discord, SERVERS))
    shutil.copy(database, bot.database)
    stack.push_async_callback(bot.kill)
    await bot.start()
    await until(lambda: "Caught up" in bot.log.read_text())
    await bench.tap_at(RATE, SECONDS)  # to warm the caches
    return bench


async def main(commit):
    async with AsyncExitStack() as stack:
        release = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        check_out(commit, release)
        write_database(release)
        database = release / "provoco.db"
        benches = [await running(stack, checkout, database) for checkout in (release, ROOT)]
        before = [processor_seconds(each) for each in benches]
        for _ in range(ROUNDS):  # In turn, so that the machine's changes of speed fall on both.
            for bench in benches:
                await bench.tap_at(RATE, SECONDS)
        await asyncio.sleep(3)  # for the last replay
        moves = ROUNDS * RATE * SECONDS
        costs = [
            (processor_seconds(each) - was) / moves
            for each, was in zip(benches, before, strict=True)
        ]
        for name, bench, cost in zip([commit, "This checkout"], benches, costs, strict=True):
            print(f"{name}: {cost * 1000:.1f} ms a tapped move, {bench.megabytes()} MB resident")
        print(f"Ratio: {costs[1] / costs[0]:.2f}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("commit", nargs="?", default=RELEASE)
    uvloop.run(main(parser.parse_args().commit))
