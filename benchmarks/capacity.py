"""The real process under load, against the loopback stand-in, with durable commits."""

import argparse
import asyncio
import bisect
import gc
import itertools
import random
import statistics
import tempfile
import time
from contextlib import asynccontextmanager

import psutil
import uvloop
from tqdm import tqdm

from benchmarks.tapping import tap_move
from benchmarks.world import World
from provoco.host import timer
from provoco.host.host import Host
from provoco.host.uptime import GATEWAY
from provoco.ui.messages.controls import REVIEW
from tests.loopback import payloads
from tests.loopback.process import BotProcess
from tests.loopback.stand_in import StandIn, until

SAMPLES = 100
MOVES_A_GAME = 40  # so this share of tapped moves ends its game


def milliseconds(seconds):
    ordered = sorted(seconds)
    middle, high = (ordered[int(len(ordered) * share)] * 1000 for share in (0.5, 0.99))
    return f"median {middle:.1f} ms, 99% {high:.0f} ms, most {ordered[-1] * 1000:.0f} ms"


def after(seconds):
    end = time.perf_counter() + seconds
    return lambda: time.perf_counter() >= end


class MeteredStandIn(StandIn):
    """Notes when each post and edit arrives. Discord allows 50 a second."""

    def __init__(self):
        super().__init__()
        self._arrivals = []

    async def post(self, request):
        self._arrivals.append(time.perf_counter())
        return await super().post(request)

    async def edit(self, request):
        self._arrivals.append(time.perf_counter())
        return await super().edit(request)

    def busiest_second(self, since):
        times = [each for each in self._arrivals if each >= since]
        return max(bisect.bisect(times, each + 1) - index for index, each in enumerate(times))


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

    async def tap(self, game):
        """The seconds that each panel took, and from the last tap to the board."""
        panels, confirmed = await tap_move(self.discord, game)
        await self.discord.posted_in[game[2]].wait()
        return panels, self.discord.messages[game[2]][0]["at"] - confirmed.sent_at

    async def load(self, rate, seconds):
        """Tapped moves begin on schedule, whether or not earlier ones have been answered."""
        calls, began, moves, memory = self.discord.calls.copy(), time.perf_counter(), [], []
        for count in tqdm(range(rate * seconds), f"{rate} a second", leave=False):
            await asyncio.sleep(began + count / rate - time.perf_counter())
            games = self.games if count % MOVES_A_GAME else self.world.nearly_over
            moves.append(asyncio.create_task(self.tap(games.pop())))
            if (count + 1) % (rate * min(seconds, 60)) == 0:
                memory.append(self.megabytes())
        taps, posted = zip(*await asyncio.gather(*moves), strict=True)
        panels = [each for move in taps for each in move]
        late = time.perf_counter() - began - seconds
        await asyncio.sleep(5)  # Old boards are tidied last.
        calls = self.discord.calls - calls
        print(
            f"{rate} tapped moves a second for {seconds} s, the last done {late:.1f} s after that"
        )
        print(f"  panel shown: {milliseconds(panels)}\n  board posted: {milliseconds(posted)}")
        requests = (calls["post"] + calls["edit"]) / len(moves)
        print(
            f"  {len(panels) / len(moves):.1f} taps and {requests:.2f} rate-limited requests a move"
        )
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

    async def play_until(self, done):
        """Other people move, ten times a second. Prints how they fared."""
        began, moves, memory = time.perf_counter(), [], []
        while not done():
            moves.append(asyncio.create_task(self.move(self.games.pop())))
            if len(moves) % 10 == 1:
                memory.append(self.megabytes())
            await asyncio.sleep(began + len(moves) / 10 - time.perf_counter())
        acknowledged, posted = zip(*await asyncio.gather(*moves), strict=True)
        print(f"  {len(moves):,} moves meanwhile, acknowledged: {milliseconds(acknowledged)}")
        print(f"  board posted: {milliseconds(posted)}; {max(memory)} MB resident at most")
        print(f"  {self.discord.busiest_second(began)} rate-limited requests in the busiest second")

    async def endings(self, count):
        """So many games are lost on time at once, while others play on."""
        games = [self.games.pop() for _ in range(count)]
        ids = ",".join(str(game[0]) for game in games)
        flagged = "white_left = 0, running_since = -100, remind_at = NULL, last_call_at = NULL"
        self.bot.sql(f"UPDATE matches SET {flagged}, due_at = 0 WHERE id IN ({ids})")
        began, threads = time.perf_counter(), [thread for _, _, thread, _ in games]
        # A challenge that lapses soon makes the timer look at the database again.
        await self.discord.slash(*self.world.lobbies[0], "challenge", game="differo", clock="live")
        print(f"While {count:,} games end together:")
        await self.play_until(lambda: all(self.discord.messages[each] for each in threads))
        seconds = max(self.discord.messages[each][0]["at"] for each in threads) - began
        print(f"  results: {count / seconds:.1f} a second, the last after {seconds:.0f} s")
        print("While their cards and replays follow:")
        await self.play_until(after(20))
        [(left,)] = self.bot.sql("SELECT count(*) FROM outbox WHERE kind = 'replay'")
        print(f"  {count - left:,} replays added in 20 s")

    async def flood(self, seconds):
        """One person asks for 40 GIFs and 40 reviews at once, then for two of each a second."""
        user, lobby = self.world.lobbies[0]
        finished = self.bot.sql("SELECT id FROM matches WHERE guild_id = 1 AND status = 'over'")

        async def pester():
            for count, (number,) in enumerate(itertools.cycle(finished), 1):
                await self.discord.slash(user, lobby, "export", number=number, format="gif")
                button = {"type": 2, "label": "Review", "custom_id": REVIEW.button(number, 0).id}
                result = {"components": [{"type": 1, "components": [button | {"style": 2}]}]}
                await self.discord.click(user, payloads.message(lobby, result), "Review")
                await asyncio.sleep(0 if count < 40 else 0.5)

        print(f"While one person asks for GIFs and reviews for {seconds} s:")
        pestering = asyncio.create_task(pester())
        await self.play_until(after(seconds))
        assert not pestering.done(), pestering.exception()
        pestering.cancel()


@asynccontextmanager
async def running(servers):
    with tempfile.TemporaryDirectory() as folder:
        async with MeteredStandIn() as discord:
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


async def scaling(servers, _):
    async with running(servers // 10) as bench:
        await bench.load(25, 20)  # to warm the caches
        small = await bench.costs()
    async with running(servers // 10) as bench:
        await bench.beside_practice(20)
    async with running(servers) as bench:
        await bench.load(25, 20)
        for name, large in (await bench.costs()).items():
            print(f"{name}: {small[name] * 1000:.1f} ms at a tenth, {large * 1000:.1f} ms in full")
        await bench.start()


async def tapping(servers, seconds):
    async with running(servers) as bench:
        await bench.load(25, seconds)
        await bench.load(40, 20)


async def endings(servers, _):
    async with running(servers) as bench:
        await bench.endings(5 * servers)


async def flood(servers, seconds):
    async with running(servers) as bench:
        await bench.flood(min(seconds, 60))


LOADS = {load.__name__: load for load in (tapping, scaling, endings, flood)}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("load", nargs="?", choices=LOADS, help="all of them, if left out")
    parser.add_argument("--servers", type=int, default=2000, help="five games end on each")
    parser.add_argument(
        "--seconds", type=int, default=480, help="of tapping; a flood lasts 60 at most"
    )
    options = parser.parse_args()
    for name in [options.load] if options.load else LOADS:
        uvloop.run(LOADS[name](options.servers, options.seconds))
