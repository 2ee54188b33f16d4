"""What pairing costs on a small ladder and a large one, and many ladders pairing at once."""

import argparse
import asyncio
import json
import random
import statistics
import tempfile
import time
from dataclasses import asdict
from pathlib import Path

import uvloop

import provoco_engine as engine
from benchmarks.capacity import running
from benchmarks.world import PLAYERS
from provoco.core.clocks import PRESETS
from provoco.core.competitions import Presence
from provoco.core.ladders import month_of
from provoco.core.match import Place, Status
from provoco.core.players import guest
from provoco.core.times import DAY
from provoco.host import ladders, play
from provoco.host.host import Host
from provoco.host.uptime import GATEWAY
from provoco.store import ladders as stored
from provoco.store import matches
from tests.host.ladder_club import STARTER

ROUNDS = 12  # about half a year of games
SAMPLES = 20
MEMBERS_OF_EACH = 4


class TimedLadder:
    def __init__(self, path):
        self.days, self.random = 0, random.Random(1)
        self.host = Host(path, self.time, heartbeat=1e9, monotonic=self.time)

    def time(self):
        return self.days * DAY

    async def costs(self, size):
        """Processor seconds to pair everyone, and to give two who are free their next games."""
        host = self.host
        await host.open()
        host.uptime.resume(GATEWAY)
        opening = engine.start("differo")
        self.ladder = await ladders.start(host, Place(1, 1, 1), opening, PRESETS["slow"], STARTER)
        for user_id in range(1, size + 1):
            await ladders.join(host, self.ladder.id, guest(user_id, "someone"))
        everyone = [await self.pair_after_ending(size) for _ in range(ROUNDS)]
        a_few = [await self.pair_after_ending(2) for _ in range(SAMPLES)]
        await host.close()
        return statistics.median(everyone[-5:]), statistics.median(a_few)

    async def pair_after_ending(self, games):
        host, ladder = self.host, self.ladder
        for number in (await stored.under_way(host.db, ladder.id))[-games:]:
            match = await matches.get(host.db, number)
            for player, move in zip(match.players, ["c2-c3", "f6-f5"], strict=True):
                match = await play.move(host, number, player, move, match.serial, host.now())
            loser = self.random.choice(match.players)
            match = await play.resign(host, number, loser, match.serial, host.now())
            assert match.status is Status.OVER
        self.days += 2
        began = time.process_time()
        while await ladders.run_due(host) == 0 and (
            called := await ladders.about_to_play(host, ladder)
        ):
            await ladders.roll_called(host, ladder.id, [(each, Presence.HERE) for each in called])
        seconds = time.process_time() - began
        assert await stored.under_way(host.db, ladder.id)
        return seconds


async def scaling():
    with tempfile.TemporaryDirectory() as folder:
        for size in (20, 200):
            everyone, a_few = await TimedLadder(Path(folder, f"{size}.db")).costs(size)
            print(
                f"{size} members: {a_few * 1000:.1f} ms to pair four of them,",
                f"and {everyone * 1000:.0f} ms to pair them all",
            )


async def all_at_once(servers):
    async with running(servers) as bench:
        bot = bench.bot
        await bot.kill()
        [(uptime,)] = bot.sql("SELECT uptime FROM host")
        free_at = uptime + 10  # a little after it is back
        bot.sql(
            "INSERT INTO ladders SELECT guild_id, guild_id, 'differo', ?1 + guild_id,"
            " ?1 + guild_id, NULL, ?2, ?3, 1, ?4 FROM servers",
            bench.world.lobbies[0][1] - 1,
            json.dumps(asdict(PRESETS["daily"])),
            month_of(time.time()),
            free_at,
        )
        bot.sql(
            "INSERT INTO ladder_members SELECT id / ?1, id, 1, ?2 FROM players"
            " WHERE id > 0 AND id % ?1 < ?3",
            PLAYERS,
            free_at,
            MEMBERS_OF_EACH,
        )
        await bench.start()
        while not bot.sql("SELECT 1 FROM matches WHERE ladder_id"):
            await asyncio.sleep(0.1)
        began, games = time.perf_counter(), servers * MEMBERS_OF_EACH // 2
        print(f"While {servers:,} ladders open {games:,} games:")
        boards = "SELECT count(*) FROM matches WHERE ladder_id IS NOT NULL AND board_id"
        await bench.play_until(lambda: bot.sql(boards) == [(games,)])
        print(f"  the last first board came after {time.perf_counter() - began:.0f} s")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--servers", type=int, default=500)
    servers = parser.parse_args().servers
    uvloop.run(scaling())
    uvloop.run(all_at_once(servers))
