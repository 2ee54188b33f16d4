"""Faults that lie in HTTP, the gateway or the drawing process, against the real process."""

import asyncio
import signal

import psutil
import pytest

from tests.loopback.process import ANN, BO, LOBBY
from tests.loopback.stand_in import reply, until


@pytest.fixture(autouse=True)
def shorter_waits(bot):
    bot.shortened = {
        "provoco.ui.delivery.wire.TIME_LIMIT": 2,
        "provoco.host.evidence.CHECK_SECONDS": 2,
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
    bot.shortened["provoco.ui.delivery.wire.FAILING_TOO_LONG"] = 0
    thread, boards = await bot.start_game()
    bot.discord.faults.append("hang")
    await bot.move(ANN, thread, "c2-c3")
    await health_says(bot, "has taken no post")
    await until(lambda: len(boards) == 2)
    await health_says(bot, "Healthy")


async def test_a_move_is_saved_and_shown_while_its_acknowledgement_hangs(bot):
    bot.shortened["provoco.ui.delivery.wire.TIME_LIMIT"] = 160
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


async def test_a_frozen_drawing_process_is_replaced_and_its_time_given_back(bot):
    _, boards = await bot.start_game()
    await until(lambda: "Caught up" in bot.log.read_text())
    children = psutil.Process(bot.process.pid).children()
    [drawing] = [each for each in children if "spawn_main" in " ".join(each.cmdline())]
    await asyncio.sleep(1)  # It takes over once it has warmed up.
    drawing.send_signal(signal.SIGSTOP)
    exchange = await bot.discord.click(ANN, boards[0], "Move")
    assert "Your move" in await asyncio.wait_for(exchange.answer, 30)
    assert "stopped, for want of pictures" in bot.log.read_text()
    assert not drawing.is_running() or drawing.status() == psutil.STATUS_ZOMBIE


async def test_a_silent_gateway_is_judged_by_the_interval_that_discord_chose(bot):
    bot.shortened["provoco.ui.gateway.events.HEARTBEAT_SLACK"] = 1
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
