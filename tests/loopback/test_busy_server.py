"""One server runs into Discord's limit on making threads, and no other notices."""

import asyncio
import time
from collections import Counter

from provoco.features.tournament.controls import START_NOW
from tests.loopback import payloads
from tests.loopback.limits import Window
from tests.loopback.process import ANN, BO, LOBBY
from tests.loopback.stand_in import text_of, until

BUSY, ITS_LOBBY, FORUM = 2, 200, 201
PLAYERS = range(501, 517)
SOON = 10  # seconds. The limit's wait is minutes, and a full lane's is a minute.


async def start_a_tournament(bot, players, **options):
    discord = bot.discord
    await discord.slash(players[0], ITS_LOBBY, "tournament", game="differo", **options)
    [card] = await until(lambda: discord.messages[ITS_LOBBY])
    for player in players:
        await (await discord.click(player, card, "Join")).answer
    await (await discord.click(players[0], card, "Start")).answer
    yes = {"type": 2, "label": "Yes", "custom_id": START_NOW.id(1)}
    await discord.click(
        players[0], card | {"components": [{"type": 1, "components": [yes]}]}, "Yes"
    )


async def lift_the_limit(bot):
    """As if its minutes had passed. The bot's own note of it goes with a restart."""
    await bot.kill()
    bot.discord.thread_limits.clear()
    bot.sql("UPDATE outbox SET due_at = 0 WHERE attempts")
    await bot.start()


def is_running(bot):
    return bot.sql("SELECT 1 FROM matches WHERE id = 1 AND running_since")


def all_begun(bot):
    """The threads of the tournament's games, once each has its first board."""
    games = bot.sql("SELECT channel_id, board_id FROM matches WHERE guild_id = ?", BUSY)
    return games and all(board for _, board in games) and [thread for thread, _ in games]


async def test_a_tournament_in_a_forum_gets_a_post_a_game_and_holds_up_nobody(bot):
    discord = bot.discord
    discord.add_channel(BUSY, ITS_LOBBY)
    discord.add_channel(BUSY, FORUM, payloads.FORUM)
    discord.thread_limits[str(BUSY)] = Window(8, 300)
    discord.thread_faults.extend(["made, but 500", None, "500", "made, but 500"])
    bot.shortened |= {
        "provoco.base.runtime.watchdog.STALLED_AFTER": SOON,
        "provoco.match.rules.deadlines.GRACE": 0,
        "provoco.cli.health.REPORT_EVERY": 0.5,
    }
    thread, boards = await bot.start_game()
    bot.set_home(BUSY, FORUM)
    await start_a_tournament(bot, PLAYERS, at_once=2)
    await until(lambda: discord.calls["open_post"])

    await bot.move(ANN, thread, "c2-c3")
    await until(lambda: "Move 1" in text_of(boards[-1]), SOON)
    await bot.move(BO, thread, "f6-f5")
    await until(lambda: "Move 2" in text_of(boards[-1]) and is_running(bot), SOON)
    bot.sql("UPDATE matches SET white_left = 30, due_at = 0 WHERE id = 1")
    await discord.slash(BO, LOBBY, "challenge", game="impedio", clock="live")  # It wakes the timer.
    await until(lambda: "left to move" in text_of(boards[-1]), SOON)
    assert bot.sql("SELECT 1 FROM matches WHERE guild_id = ? AND channel_id IS NULL", BUSY)

    await until(lambda: discord.refusals["thread 429"], 60)
    bot.sql("UPDATE matches SET running_since = running_since - 1000 WHERE id = 1")
    await asyncio.sleep(SOON + 1)
    await until(lambda: "ran out of time" in text_of(boards[-1]), 45)
    assert await bot.finish("health") == (0, "Healthy.\n")
    assert discord.refusals["thread 429"] <= 4

    await lift_the_limit(bot)
    games = await until(lambda: all_begun(bot), 90)
    names = Counter(each["name"] for each in discord.threads_of[str(BUSY)])
    assert len(names) == names.total() == len(games) == 16 and not discord.thread_faults
    assert all(len(discord.messages[thread]) == 1 for thread in games)


async def test_a_limit_on_threads_leaves_no_signpost_pointing_at_nothing(bot):
    discord = bot.discord
    discord.add_channel(BUSY, ITS_LOBBY)
    discord.thread_limits[str(BUSY)] = Window(1, 15)
    await bot.start()
    await start_a_tournament(bot, PLAYERS[:4], at_once=1)

    def signposts():
        return {int(each["id"]) for each in discord.messages[ITS_LOBBY] if " · " in each["content"]}

    await until(lambda: bot.sql("SELECT 1 FROM outbox WHERE attempts"))
    assert discord.refusals["thread 429"] and signposts() <= discord.channels.keys()
    assert set(await until(lambda: all_begun(bot), 60)) == signposts()


async def test_a_long_global_limit_is_met_once(bot):
    bot.shortened["provoco.app.LONGEST_WAIT"] = 1
    thread, boards = await bot.start_game()
    await until(lambda: not bot.sql("SELECT * FROM outbox"))
    bot.discord.faults.append("global 429")
    await bot.move(ANN, thread, "c2-c3")
    await until(lambda: not bot.discord.faults)
    began = time.perf_counter()
    await bot.discord.slash(BO, LOBBY, "challenge", game="impedio")
    await until(lambda: len(boards) == len(bot.discord.messages[LOBBY]) == 2)
    assert bot.discord.messages[LOBBY][-1]["at"] - began > 3
