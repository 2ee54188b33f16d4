"""Every server's daily puzzle falls due at once, while other people move."""

import argparse
import asyncio
import time

import uvloop

from benchmarks.capacity import running


async def main(servers):
    async with running(servers) as bench:
        bot, messages = bench.bot, bench.discord.messages
        lobbies = [lobby for _, lobby in bench.world.lobbies]
        await bot.kill()
        # Set while the bot is down, and due a little after it is back and has checked its servers.
        due_at = time.time() + 12 + servers / 50
        bot.sql(
            "INSERT INTO daily_schedules SELECT guild_id, ? + guild_id, NULL, 0, ?, 0 FROM servers",
            lobbies[0] - 1,
            due_at,
        )
        await bench.start()
        assert time.time() < due_at, "The bot took too long to start."
        await asyncio.sleep(due_at - time.time())
        began = time.perf_counter()
        print(f"While {servers:,} daily puzzles fall due together:")
        await bench.play_until(lambda: all(messages[each] for each in lobbies))
        seconds = max(messages[each][0]["at"] for each in lobbies) - began
        print(f"  puzzles: {servers / seconds:.1f} a second, the last after {seconds:.0f} s")
        assert all(len(messages[each]) == 1 for each in lobbies)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--servers", type=int, default=2000)
    uvloop.run(main(parser.parse_args().servers))
