"""The real process under load, against the loopback stand-in, with durable commits."""

import argparse
import asyncio
import gc
import random
import statistics
import tempfile
import time
from contextlib import asynccontextmanager

import psutil
from tqdm import tqdm

from benchmarks.world import World
from provoco.host import timer
from provoco.host.host import Host
from provoco.host.uptime import GATEWAY
from tests.loopback.process import BotProcess
from tests.loopback.stand_in import StandIn, until

SAMPLES = 100


def milliseconds(seconds):
    ordered = sorted(seconds)
    middle, high = (ordered[int(len(ordered) * share)] * 1000 for share in (0.5, 0.99))
    return f"median {middle:.1f} ms, 99% {high:.0f} ms, most {ordered[-1] * 1000:.0f} ms"


class Bench:
    def __init__(self, bot, world):
        self.bot, self.world, self.discord = bot, world, bot.discord
        self.games = random.Random(1).sample(world.under_way, len(world.under_way))

    def megabytes(self):
        """With the process that draws, and any that think."""
        bot = psutil.Process(self.bot.process.pid)
        return round(sum(each.memory_info().rss for each in (bot, *bot.children())) / 1e6)

    async def start(self):
        began, readies = time.perf_counter(), self.discord.calls["ready"]
        starting = asyncio.create_task(self.bot.start())
        await until(lambda: self.discord.calls["ready"] > readies)
        first = await self.ask("games")
        print(f"First command answered {first.answered_at - began:.1f} s after launch")
        await starting
        await until(lambda: self.bot.log.read_text().count("Caught up") > readies, 120)
        last = await self.ask("games")
        print(f"Every server loaded and checked after {last.answered_at - began:.1f} s")

    async def ask(self, command):
        exchange = await self.discord.slash(*random.choice(self.world.lobbies), command)
        assert "###" in await exchange.answer
        return exchange

    async def move(self, game):
        """The seconds to the acknowledgement and to the board."""
        _, user, thread, text = game
        exchange = await self.discord.slash(user, thread, "move", move=text)
        assert "Played" in await exchange.answer
        await self.discord.posted_in[thread].wait()
        [board] = self.discord.messages[thread]
        return exchange.acknowledged_at - exchange.sent_at, board["at"] - exchange.sent_at

    async def load(self, rate, seconds):
        """Moves arrive on schedule, whether or not earlier ones have been answered."""
        calls, began, moves, memory = self.discord.calls.copy(), time.perf_counter(), [], []
        for count in tqdm(range(rate * seconds), f"{rate} a second", leave=False):
            await asyncio.sleep(began + count / rate - time.perf_counter())
            moves.append(asyncio.create_task(self.move(self.games.pop())))
            if (count + 1) % (rate * min(seconds, 60)) == 0:
                memory.append(self.megabytes())
        acknowledged, posted = zip(*await asyncio.gather(*moves), strict=True)
        reached = len(moves) / (time.perf_counter() - began)
        await asyncio.sleep(5)  # Old boards are tidied last.
        calls = self.discord.calls - calls
        print(f"{rate} moves a second for {seconds} s: reached {reached:.1f}")
        print(
            f"  acknowledged: {milliseconds(acknowledged)}\n  board posted: {milliseconds(posted)}"
        )
        print(f"  {(calls['post'] + calls['edit']) / len(moves):.2f} rate-limited requests a move")
        print(f"  MB resident, by the minute: {memory}")

    async def beside_practice(self, count):
        for user, lobby in self.world.lobbies[:count]:
            await self.discord.slash(
                user, lobby, "practice", game="differo", level=4, colour="black"
            )
        print(f"While the computer owes {count} moves at its top level:")
        await self.load(25, 20)
        assert self.bot.sql("SELECT 1 FROM matches WHERE level AND moves_played = 0")

    async def costs(self):
        """Median seconds, one request at a time."""
        times = {}
        for name, games in {
            "move": [self.games.pop() for _ in range(3 * SAMPLES)],
            **{f"move {length + 1}": games for length, games in self.world.shuffling.items()},
        }.items():
            times[name] = [(await self.move(game))[1] for game in games]
        for command in ("games", "watch", "leaderboard"):
            exchanges = [await self.ask(command) for _ in range(3 * SAMPLES)]
            times[f"/{command}"] = [each.answered_at - each.sent_at for each in exchanges]
        await self.bot.kill()
        times["timer wake-up"] = await self.wake_ups()
        return {name: statistics.median(seconds) for name, seconds in times.items()}

    async def wake_ups(self):
        """Can't be timed from outside the process. Each finds and saves one reminder."""
        host, times = Host(self.bot.database, time.time), []
        await host.open()
        host.uptime.resume(GATEWAY)
        for _ in range(SAMPLES):
            self.bot.sql(
                "UPDATE matches SET remind_at = white_left, due_at = 0 WHERE id = ?",
                self.games.pop()[0],
            )
            began = time.perf_counter()
            await timer.run_due(host)
            times.append(time.perf_counter() - began)
        await host.close()
        assert self.bot.sql("SELECT count(*) FROM outbox WHERE kind = 'reminder'") == [(SAMPLES,)]
        return times

    async def deadlines(self, count):
        """So many games are lost on time at once, while others play on."""
        ids = ",".join(str(self.games.pop()[0]) for _ in range(count))
        flagged = "white_left = 0, running_since = -100, remind_at = NULL, last_call_at = NULL"
        self.bot.sql(f"UPDATE matches SET {flagged}, due_at = 0 WHERE id IN ({ids})")
        due = "SELECT count(*) FROM matches WHERE due_at <= 0"
        while self.bot.sql(due) == [(count,)]:  # The bot finds them at its next heartbeat.
            await asyncio.sleep(0.05)
        began, moves, posts = time.perf_counter(), [], self.discord.calls["post"]
        while self.bot.sql("SELECT 1 FROM matches WHERE due_at <= 0 LIMIT 1"):
            moves.append(asyncio.create_task(self.move(self.games.pop())))
            await asyncio.sleep(0.1)
        seconds = time.perf_counter() - began
        acknowledged, posted = zip(*await asyncio.gather(*moves), strict=True)
        results = self.discord.calls["post"] - posts - len(moves)
        print(f"{count:,} losses on time saved in {seconds:.0f} s, with {results:,} posted by then")
        print(f"  {len(moves)} moves meanwhile, acknowledged: {milliseconds(acknowledged)}")
        print(f"  board posted: {milliseconds(posted)}; {self.megabytes()} MB resident")


@asynccontextmanager
async def running(servers):
    with tempfile.TemporaryDirectory() as folder:
        async with StandIn() as discord:
            bot = BotProcess(discord, folder)
            bench = Bench(bot, World(bot.database, discord, servers))
            print(f"\n{servers:,} servers, {bot.database.stat().st_size / 1e6:.0f} MB on disk")
            gc.freeze()  # The stand-in's own pauses would count against the bot.
            try:
                await bench.start()
                yield bench
                assert "Traceback" not in bot.log.read_text(), bot.log.read_text()[-3000:]
            finally:
                await bot.kill()


async def main(servers, seconds):
    async with running(servers // 10) as bench:
        await bench.load(25, 20)  # to warm the caches
        small = await bench.costs()
    async with running(servers // 10) as bench:
        await bench.beside_practice(20)
    async with running(servers) as bench:
        await bench.load(25, seconds)
        await bench.load(75, 20)
        for name, large in (await bench.costs()).items():
            print(f"{name}: {small[name] * 1000:.1f} ms at a tenth, {large * 1000:.1f} ms in full")
        await bench.start()
        await bench.deadlines(5 * servers)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--servers", type=int, default=2000)
    parser.add_argument("--seconds", type=int, default=480, help="of the steady load")
    asyncio.run(main(**vars(parser.parse_args())))
