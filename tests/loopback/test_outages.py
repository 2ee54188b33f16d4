"""Faults that lie in HTTP, the gateway or the machine, against the real process."""

import asyncio
import signal
import time

import pytest

from provoco.match.screens.controls import SHARE
from tests.loopback import payloads
from tests.loopback.launch import IGNORED, REMOVED
from tests.loopback.process import ANN, BO, LOBBY
from tests.loopback.stand_in import reply, until


@pytest.fixture(autouse=True)
def shorter_waits(bot):
    bot.shortened = {
        "provoco.chat.delivery.request_monitor.TIME_LIMIT": 2,
        "provoco.base.runtime.health_checks.CHECK_SECONDS": 2,
        "provoco.cli.health.REPORT_EVERY": 0.1,
    }


async def health_says(bot, words):
    report = bot.folder / "provoco.db.health"
    await until(lambda: report.exists() and words in report.read_text())


@pytest.mark.parametrize("status", [503, 429])
async def test_the_clocks_stop_while_every_request_fails_under_a_live_gateway(bot, status):
    thread, boards = await bot.start_game()
    bot.discord.outage = lambda: reply({"message": "No"}, status)
    await bot.discord.click(ANN, boards[0], "Move")
    await health_says(bot, "The clocks are stopped")
    bot.discord.outage = None
    await bot.move(ANN, thread, "c2-c3")
    await health_says(bot, "Healthy")


async def test_a_global_rate_limit_that_outlasts_our_time_limit_is_waited_out(bot):
    thread, boards = await bot.start_game()
    bot.discord.faults.append("global 429")
    await bot.move(ANN, thread, "c2-c3")
    await until(lambda: len(boards) == 2)
    await bot.move(BO, thread, "f6-f5")
    await until(lambda: len(boards) == 3)


async def test_a_post_that_hangs_is_sent_again_and_health_says_that_none_arrives(bot):
    thread, boards = await bot.start_game()
    bot.discord.faults.append("hang")
    await bot.move(ANN, thread, "c2-c3")
    await health_says(bot, "has taken no post")
    await until(lambda: len(boards) == 2)
    await health_says(bot, "Healthy")


async def test_a_move_is_saved_and_shown_while_its_acknowledgement_hangs(bot):
    bot.shortened["provoco.chat.delivery.request_monitor.TIME_LIMIT"] = 160
    thread, boards = await bot.start_game()
    bot.discord.ack_faults.append("hang")
    exchange = await bot.discord.slash(ANN, thread, "move", move="c2-c3")
    await until(lambda: len(boards) == 2)
    assert not exchange.answer.done()


@pytest.mark.parametrize("fault", ["hang", "taken, but 500"])
async def test_an_acknowledgement_that_only_seemed_to_fail_still_gets_its_answer(bot, fault):
    thread, _ = await bot.start_game()
    await until(lambda: not bot.sql("SELECT * FROM outbox"))
    bot.discord.ack_faults.append(fault)
    await bot.move(ANN, thread, "c2-c3")


async def test_a_frozen_bot_charges_nobody_for_the_freeze(bot):
    thread, _ = await bot.start_game()
    [(before,)] = await until(lambda: bot.sql("SELECT white_left FROM matches WHERE holds = ''"))
    began = time.monotonic()
    bot.process.send_signal(signal.SIGSTOP)
    await asyncio.sleep(4)
    bot.process.send_signal(signal.SIGCONT)
    await bot.move(ANN, thread, "c2-c3")
    [(after,)] = bot.sql("SELECT white_left - clock_increment FROM matches")
    assert before - after < time.monotonic() - began - 3


async def test_a_change_in_discord_pys_private_names_stops_no_clock(bot):
    bot.shortened["provoco.app.Bot._limit_silence"] = REMOVED
    await bot.start()
    await health_says(bot, "Healthy")
    assert "discord.py has changed" in bot.log.read_text()


async def test_a_silent_gateway_is_judged_by_the_interval_that_discord_chose(bot):
    bot.shortened["provoco.chat.connection.HEARTBEAT_SLACK"] = 1
    bot.discord.heartbeat_interval = 500
    await bot.start()
    await until(lambda: bot.discord.calls["heartbeat"] > 5)
    assert bot.discord.calls["resume"] == 0
    bot.discord.answers_heartbeats = False
    await until(lambda: "stopped, for want of the gateway" in bot.log.read_text(), seconds=20)


async def test_a_removal_is_noticed_after_a_new_ready(bot):
    await bot.start_game()
    await until(lambda: "Caught up" in bot.log.read_text())
    bot.discord.channels.clear()
    bot.discord.add_channel(2, LOBBY + 1)
    bot.discord.resumes = False
    await bot.discord.sockets[0].close(code=4000)
    await until(lambda: bot.log.read_text().count("Caught up") == 2)
    assert bot.sql("SELECT ending FROM matches") == [("bot removed",)]
    assert bot.sql("SELECT guild_id FROM servers WHERE removed_at") == [(1,)]


async def test_a_share_that_discord_took_without_saying_so_is_not_posted_again(bot):
    thread, _ = await bot.start_game()
    taken = bot.discord.fails_after_follow_ups = []
    share = {"custom_id": f"{SHARE.name}:t.1.1.0.", "component_type": 2}
    await bot.discord.use(ANN, payloads.message(thread, {}), share)
    await until(lambda: "Could not post for an interaction" in bot.log.read_text())
    assert str(taken).count("shares a position") == 1 and bot.sql(
        "SELECT count(*) FROM shares"
    ) == [(1,)]


async def test_the_bot_does_not_start_if_its_requests_cannot_be_paced(bot):
    bot.shortened["aiohttp.ClientSession._middlewares"] = IGNORED
    status, output = await bot.finish("run")
    assert status and "can't be paced" in output
