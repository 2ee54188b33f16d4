"""The real process under load, against the loopback stand-in, with durable commits."""

import argparse
import asyncio
import gc
import itertools
import json
import random
import statistics
import tempfile
import time
from contextlib import asynccontextmanager
from dataclasses import asdict

import psutil
import uvloop
from tqdm import tqdm

from benchmarks.world import World
from provoco.app import FEATURES
from provoco.base.runtime import scheduler
from provoco.base.runtime.host import Host
from provoco.base.runtime.uptime import GATEWAY
from provoco.base.store.database import Queue
from provoco.chat.feature import hooks_of
from provoco.features.review.controls import REVIEW
from provoco.match.rules.clocks import PRESETS
from provoco_engine.games import GAMES
from provoco_engine.search.player import LEVELS
from tests.loopback import payloads
from tests.loopback.limits import Link
from tests.loopback.process import LOBBY, BotProcess
from tests.loopback.stand_in import StandIn, until
from tests.loopback.tapping import BUSY, board_of, tap_move

SAMPLES = 100
MOVES_A_GAME = 40  # so this share of tapped moves ends its game
THINKING_SECONDS = 0.3  # between taps
ROUND_TRIP = 0.15


def milliseconds(seconds):
    ordered = sorted(seconds)
    middle, high = (ordered[int(len(ordered) * share)] * 1000 for share in (0.5, 0.99))
    return f"median {middle:.1f} ms, 99% {high:.0f} ms, most {ordered[-1] * 1000:.0f} ms"


def after(seconds):
    end = time.perf_counter() + seconds
    return lambda: time.perf_counter() >= end


class Bench:
    def __init__(self, bot, world):
        self.bot, self.world, self.discord = bot, world, bot.discord
        self.games = random.Random(1).sample(world.under_way, len(world.under_way))

    def megabytes(self):
        """With any processes that think."""
        bot = psutil.Process(self.bot.process.pid)
        return round(sum(each.memory_info().rss for each in (bot, *bot.children())) / 1e6)

    async def start(self):
        began = time.perf_counter()
        self.discord.status = "offline"
        await self.bot.start()
        await until(lambda: self.discord.status == "online", 120)
        first = await self.ask("games")
        print(
            f"Shown as online {first.sent_at - began:.1f} s after launch,",
            f"and the first command then took {(first.answered_at - first.sent_at) * 1000:.0f} ms",
        )

    async def ask(self, command):
        exchange = await self.discord.slash(*random.choice(self.world.lobbies), command)
        assert "###" in await exchange.answer
        return exchange

    async def move(self, game):
        """The seconds to the acknowledgement and to the board."""
        _, user, thread, text, _ = game
        exchange = await self.discord.slash(user, thread, "move", move=text)
        assert "Played" in await exchange.answer
        await self.discord.posted_in[thread].wait()
        [board] = self.discord.messages[thread]
        return exchange.acknowledged_at - exchange.sent_at, board["at"] - exchange.sent_at

    async def tap(self, game):
        """Each tap's exchange, and the seconds from the last to the board unless it was refused."""
        number, user, thread, move, match = game
        board = board_of(number, thread, match)
        taps = await tap_move(self.discord, user, board, move, THINKING_SECONDS)
        if BUSY in taps[-1].answer.result():
            return taps, None
        await self.discord.posted_in[thread].wait()
        return taps, self.discord.messages[thread][0]["at"] - taps[-1].sent_at

    async def tap_at(self, rate, seconds):
        """Moves begin on schedule, whether or not earlier ones have been answered."""
        began, moves = time.perf_counter(), []
        for count in tqdm(range(rate * seconds), f"{rate} a second", leave=False, disable=None):
            await asyncio.sleep(began + count / rate - time.perf_counter())
            games = self.games if (count + 1) % MOVES_A_GAME else self.world.nearly_over
            moves.append(asyncio.create_task(self.tap(games.pop())))
        return await asyncio.gather(*moves)

    async def load(self, rate, seconds):
        """Prints how the moves fared, and says whether the bot held the rate."""
        moves = await self.tap_at(rate, seconds)
        taps = [each for exchanges, _ in moves for each in exchanges]
        posted = [board for _, board in moves if board]
        print(f"{rate} tapped moves a second for {seconds} s: {len(posted)} of {len(moves)} taken")
        print(
            f"  acknowledged: {milliseconds(each.acknowledged_at - each.sent_at for each in taps)}"
        )
        print(f"  answered: {milliseconds(each.answered_at - each.sent_at for each in taps)}")
        print(f"  board posted: {milliseconds(posted)}")
        print(f"  {self.megabytes()} MB resident; limits run into: {dict(self.discord.refusals)}")
        return len(posted) == len(moves) and statistics.median(posted[-rate:]) < 1

    async def overload(self, rate, seconds):
        """Every game's clock began alike, so what they were charged shows how long clocks ran."""
        began = time.time()
        await self.load(rate, seconds)
        sql = "SELECT played_at, white_left FROM moves WHERE played_at > ? ORDER BY played_at"
        (first_at, most), *_, (last_at, least) = self.bot.sql(sql, began)
        print(f"  in those {last_at - first_at:.0f} s, the clocks ran for {most - least:.1f} s")

    async def move_costs(self, name):
        """What a tapped move takes of the bot's processor and uplink, with the tidying after it."""
        games = [each for each in self.games if each.match.position.variant.name == name][:SAMPLES]
        bot, link = psutil.Process(self.bot.process.pid), self.discord.link
        await asyncio.sleep(2)
        seconds, size, moves = sum(bot.cpu_times()[:2]), link.bytes_up, []
        for game in games:
            self.games.remove(game)
            moves.append(asyncio.create_task(self.tap(game)))
            await asyncio.sleep(0.2)
        taps = sum(len(taps) for taps, _ in await asyncio.gather(*moves))
        await asyncio.sleep(2)
        seconds, size = sum(bot.cpu_times()[:2]) - seconds, link.bytes_up - size
        print(
            f"{name}: {taps / SAMPLES:.1f} requests, {size / SAMPLES / 1000:.0f} KB",
            f"and {seconds / SAMPLES * 1000:.1f} ms a move",
        )

    async def beside_practice(self, count):
        for user, lobby in self.world.lobbies[:count]:
            await self.discord.slash(
                user, lobby, "practice", game="differo", level=max(LEVELS), colour="black"
            )
        print(f"While the computer owes {count} moves at its top level:")
        await self.load(15, 20)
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
        host, times = Host(self.bot.database, hooks_of(FEATURES), time.time), []
        await host.open()
        host.uptime.resume(GATEWAY)
        for _ in range(SAMPLES):
            self.bot.sql(
                "UPDATE matches SET remind_at = white_left, due_at = 0 WHERE id = ?",
                self.games.pop()[0],
            )
            began = time.perf_counter()
            await scheduler.run_due(host, Queue.TIMER)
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
        print(f"  limits run into so far: {dict(self.discord.refusals)}")

    async def endings(self, count):
        """So many games are lost on time at once, while others play on."""
        games = [self.games.pop() for _ in range(count)]
        ids = ",".join(str(game[0]) for game in games)
        flagged = "white_left = 0, running_since = -100, remind_at = NULL"
        self.bot.sql(f"UPDATE matches SET {flagged}, due_at = 0 WHERE id IN ({ids})")
        began, threads = time.perf_counter(), [game.thread for game in games]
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

    async def weeks(self, count):
        """So many servers' weekly posts fall due at once, while others play on."""
        control = json.dumps(asdict(PRESETS["relaxed"]))
        self.bot.sql(
            "INSERT INTO ladders (guild_id, card_channel_id, parent_id, game, control, is_open)"
            " SELECT DISTINCT guild_id, parent_id, parent_id, 'differo', ?, TRUE FROM matches"
            " WHERE guild_id <= ?",
            control,
            count,
        )
        lobbies = [lobby for _, lobby in self.world.lobbies[:count]]
        print(f"While {count:,} weekly posts fall due together:")
        await self.discord.slash(
            *self.world.lobbies[-1], "tournament", game="differo"
        )  # to wake it
        await self.play_until(after(60))
        print(f"  {sum(bool(self.discord.messages[each]) for each in lobbies)} came in a minute")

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
async def running(servers, **sizes):
    with tempfile.TemporaryDirectory() as folder:
        async with StandIn() as discord:
            bot = BotProcess(discord, folder)
            bench = Bench(bot, World(bot.database, discord, servers, **sizes))
            print(f"\n{servers:,} servers, {bot.database.stat().st_size / 1e6:.0f} MB on disk")
            gc.freeze()  # The stand-in's own pauses would count against the bot.
            try:
                await bench.start()
                yield bench
                assert "Traceback" not in bot.log.read_text(), bot.log.read_text()[-3000:]
            finally:
                await bot.kill()


async def one_move(servers, _):
    async with running(servers // 10) as bench:
        await bench.load(10, 10)  # to warm the caches
        for name in GAMES:
            await bench.move_costs(name)


async def scaling(servers, _):
    async with running(servers // 10) as bench:
        await bench.load(15, 20)  # to warm the caches
        small = await bench.costs()
    async with running(servers // 10) as bench:
        await bench.beside_practice(20)
    async with running(servers) as bench:
        await bench.load(15, 20)
        for name, large in (await bench.costs()).items():
            print(f"{name}: {small[name] * 1000:.1f} ms at a tenth, {large * 1000:.1f} ms in full")
        await bench.start()


async def tapping(servers, seconds):
    """Finds the rate that the bot can hold, offers it twice that, and sees it recover."""
    async with running(servers) as bench:
        bench.discord.link = Link(ROUND_TRIP)
        rate = 5
        while await bench.load(rate + 5, 20):
            rate += 5
        await asyncio.sleep(45)
        await bench.load(rate, seconds)
        await bench.overload(2 * rate, 60)
        await bench.load(rate // 2, 45)
        log = bench.bot.log.read_text()
        assert log.rfind("clocks are running") > log.rfind("clocks are stopped")


async def slow_uplink(servers, _):
    """The same, where the uplink gives out long before the processor does."""
    async with running(servers // 10) as bench:
        bench.discord.link = Link(ROUND_TRIP, bits_a_second=5e6)
        rate = 2
        while await bench.load(rate + 1, 20):
            rate += 1
        await asyncio.sleep(45)
        await bench.overload(2 * rate, 60)


async def endings(servers, _):
    async with running(servers) as bench:
        await bench.endings(5 * servers)


async def weeks(servers, _):
    async with running(servers) as bench:
        await bench.weeks(servers // 4)


async def flood(servers, seconds):
    async with running(servers) as bench:
        await bench.flood(min(seconds, 60))


async def idle(_, seconds):
    """One small server, with no games."""
    with tempfile.TemporaryDirectory() as folder:
        async with StandIn() as discord:
            discord.add_channel(1, LOBBY)
            await (bot := BotProcess(discord, folder)).start()
            await asyncio.sleep(10)
            process = psutil.Process(bot.process.pid)
            before = process.io_counters().write_bytes
            await asyncio.sleep(seconds)
            written = (process.io_counters().write_bytes - before) * 60 / seconds
            print(f"Idle: {written / 1000:.0f} KB written a minute,", end=" ")
            print(f"{process.memory_info().rss / 1e6:.0f} MB resident")
            await bot.kill()


LOADS = {
    load.__name__: load
    for load in (one_move, tapping, slow_uplink, scaling, endings, weeks, flood, idle)
}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("load", nargs="?", choices=LOADS, help="all of them, if left out")
    parser.add_argument("--servers", type=int, default=2000, help="five games end on each")
    parser.add_argument(
        "--seconds", type=int, default=120, help="of tapping; a flood lasts 60 at most"
    )
    options = parser.parse_args()
    for name in [options.load] if options.load else LOADS:
        uvloop.run(LOADS[name](options.servers, options.seconds))
