"""What /history costs as a server's games pile up, and whether a download holds up a board."""

import asyncio
import gc
import sqlite3
import statistics
import tempfile
from contextlib import AsyncExitStack, closing

import uvloop

from benchmarks.capacity import Bench, after
from benchmarks.world import PLAYERS, World
from provoco.core.archive import ANYONE
from provoco.ui.messages.controls import DOWNLOAD, HISTORY
from tests.loopback import payloads
from tests.loopback.process import BotProcess
from tests.loopback.stand_in import StandIn

SIZES = 500, 5000
SERVERS = 20  # The others' games under way give the moves that a download must not hold up.
SAMPLES = 50  # a person, which is within the limit on floods


def fill(database, size):
    """Bring server 1 up to so many finished games, by copying the ones that it has."""
    with closing(sqlite3.connect(database)) as db, db:
        columns = ", ".join(row[1] for row in db.execute("PRAGMA table_info(matches)") if row[0])
        sql = "SELECT id FROM matches WHERE guild_id = 1 AND status = 'over'"
        originals = [number for (number,) in db.execute(sql)]
        for count in range(len(originals), size):
            original = originals[count % len(originals)]
            sql = f"INSERT INTO matches SELECT NULL, {columns} FROM matches WHERE id = ?"
            copy = db.execute(sql, [original]).lastrowid
            white = count % PLAYERS
            black = (white + 1 + count // PLAYERS % (PLAYERS - 1)) % PLAYERS
            db.execute(
                "UPDATE matches SET white_id = ?, black_id = ?, active_at = active_at - ?"
                " WHERE id = ?",
                [PLAYERS + white, PLAYERS + black, count, copy],
            )
            db.execute(
                "INSERT INTO moves SELECT ?, number, text, played_at, white_left, black_left,"
                " position FROM moves WHERE match_id = ?",
                [copy, original],
            )


async def running(stack, size):
    discord = await stack.enter_async_context(StandIn())
    bot = BotProcess(discord, stack.enter_context(tempfile.TemporaryDirectory()))
    bench = Bench(bot, World(bot.database, discord, SERVERS))
    fill(bot.database, size)
    stack.push_async_callback(bot.kill)
    await bench.start()
    return bench


async def press(bench, person, control):
    """The seconds until the answer, and the answer. `person` counts from 0 on server 1."""
    user, lobby = bench.world.lobbies[0]
    data = {"custom_id": control.id, "component_type": 2}
    exchange = await bench.discord.use(user + person, payloads.message(lobby, {}), data)
    answer = await exchange.answer
    return exchange.answered_at - exchange.sent_at, answer


async def pages(benches):
    """The two bots are asked in turn, so that the machine's changes of speed fall on both."""
    searches = {
        "everyone": HISTORY.button(ANYONE, ANYONE, "", 0),
        "everyone, page 50": HISTORY.button(ANYONE, ANYONE, "", 49),
        "everyone, one game": HISTORY.button(ANYONE, ANYONE, "impedio", 0),
        "your own": HISTORY.button(PLAYERS + 3, ANYONE, "", 0),
        "someone else's": HISTORY.button(PLAYERS, ANYONE, "", 0),
        "a pair's": HISTORY.button(PLAYERS, PLAYERS + 1, "", 0),
    }
    for person, (name, control) in enumerate(searches.items()):
        times = [[] for _ in benches]
        for _ in range(SAMPLES):
            for bench, taken in zip(benches, times, strict=True):
                seconds, answer = await press(bench, person, control)
                assert "Download holds" in answer, answer
                taken.append(seconds)
        small, large = (statistics.median(each) * 1000 for each in times)
        print(f"{name}: {small:.1f} ms, then {large:.1f} ms ({large / small:.2f} times)")


def set_positions(bench):
    """Every other game now began from a position of its own. Their moves no longer fit."""
    bench.bot.sql(
        "UPDATE matches SET opening = (SELECT position FROM moves WHERE match_id = matches.id"
        " AND number = 1 + matches.id / 100 % 20) WHERE guild_id = 1 AND status = 'over' AND id % 2"
    )


async def downloads(bench):
    print("With no download:")
    await bench.play_until(after(6))

    async def one_after_another():
        for person in range(10, 12):
            seconds, answer = await press(bench, person, DOWNLOAD.button(ANYONE, ANYONE, ""))
            assert f"Here are {SIZES[-1]:,} games" in answer, answer
            print(f"  a download took {seconds:.1f} s")

    print(f"While two people in turn download {SIZES[-1]:,} games:")
    downloading = asyncio.create_task(one_after_another())
    await bench.play_until(downloading.done)
    await downloading


async def main():
    async with AsyncExitStack() as stack:
        benches = [await running(stack, size) for size in SIZES]
        gc.freeze()  # The stand-in's own pauses would count against the bot.
        print(f"\nA page of /history, with {SIZES[0]:,} and then {SIZES[1]:,} finished games")
        await pages(benches)
        await downloads(benches[-1])
        print("The same pages, when half of the games began from set positions")
        for bench in benches:
            set_positions(bench)
        await pages(benches)


if __name__ == "__main__":
    uvloop.run(main())
