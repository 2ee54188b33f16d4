"""`provoco run` as a real process, over real HTTP and WebSocket."""

import asyncio

import psutil

from provoco_engine.compiled import IS_COMPILED
from tests.loopback.crashes import crash_run
from tests.loopback.process import ANN, BO, LOBBY
from tests.loopback.stand_in import until


async def test_the_bot_logs_in_syncs_and_delivers_through_each_fault_once(bot):
    thread, boards = await bot.start_game()
    assert {"challenge", "move", "vacation"} <= {each["name"] for each in bot.discord.commands}
    assert "oauth2/authorize?client_id=1000" in bot.log.read_text()
    plays = zip(
        [ANN, BO, ANN], ["c2-c3", "f6-f5", "b2-b5"], ["429", "503", "lost reply"], strict=True
    )
    for number, (who, text, fault) in enumerate(plays, 1):
        await until(lambda: not bot.sql("SELECT * FROM outbox"))
        posts = bot.discord.calls["post"]
        bot.discord.faults.append(fault)
        await bot.move(who, thread, text)
        await until(lambda: not bot.sql("SELECT * FROM outbox"))
        assert (len(boards), bot.discord.calls["post"]) == (number + 1, posts + 2)
    assert bot.sql("SELECT board_id, holds FROM matches") == [(int(boards[-1]["id"]), "")]


async def test_a_dropped_connection_stops_the_clocks_and_is_resumed(bot):
    thread, _ = await bot.start_game()
    await bot.discord.sockets[0].close(code=4000)
    await until(lambda: bot.discord.calls["resume"])
    await bot.move(ANN, thread, "c2-c3")
    clocks = [
        line.split("clocks are ")[1]
        for line in bot.log.read_text().splitlines()
        if "clocks are" in line
    ]
    assert clocks == ["running", "stopped, for want of the gateway", "running"]
    assert bot.discord.calls["identify"] == 1


async def test_a_refused_token_ends_with_one_plain_line(bot):
    status, output = await bot.finish("run", token="wrong")
    [line] = [each for each in output.splitlines() if IS_COMPILED or "isn't compiled" not in each]
    assert status == 1 and "refused the token" in line


async def test_sigterm_exits_cleanly_in_mid_delivery_and_the_board_follows(bot):
    thread, boards = await bot.start_game()
    bot.discord.faults.append("hang")
    await bot.move(ANN, thread, "c2-c3")
    await until(lambda: not bot.discord.faults)
    bot.process.terminate()
    assert await asyncio.wait_for(bot.process.wait(), 5) == 0
    assert "Traceback" not in bot.log.read_text()
    await bot.start()
    await until(lambda: len(boards) == 2)


async def test_sigterm_exits_while_the_gateway_is_down(bot):
    await bot.start()
    bot.discord.accepts_sockets = False
    await bot.discord.sockets[0].close(code=4000)
    await until(lambda: "clocks are stopped" in bot.log.read_text())
    bot.process.terminate()
    assert await asyncio.wait_for(bot.process.wait(), 5) == 0


async def test_sigkill_loses_no_confirmed_move(tmp_path):
    counts = await crash_run(tmp_path, range(5))
    assert counts["boards posted twice"] == 0 and counts["boards posted"] >= 5


async def test_a_dead_or_frozen_worker_is_replaced_and_none_outlives_the_bot(bot):
    bot.shortened["provoco.base.runtime.processes.TIME_LIMIT"] = 5
    await bot.start()
    parent = psutil.Process(bot.process.pid)

    async def worker_after_a_game_is_begun():
        await bot.discord.slash(ANN, LOBBY, "practice", game="differo", level=3, colour="black")
        games.append(len(games) + 1)
        await until(lambda: bot.sql("SELECT id FROM matches WHERE moves_played") == [*zip(games)])
        return next(each for each in parent.children() if "spawn_main" in " ".join(each.cmdline()))

    games = []
    (await worker_after_a_game_is_begun()).kill()
    (await worker_after_a_game_is_begun()).suspend()
    last = await worker_after_a_game_is_begun()
    assert "clocks are stopped" not in bot.log.read_text()
    await bot.kill()
    await until(lambda: not last.is_running() or last.status() == psutil.STATUS_ZOMBIE)


async def test_the_bot_is_shown_as_online_only_once_it_has_caught_up(bot):
    await bot.start()
    assert bot.discord.status == "invisible"
    await until(lambda: bot.discord.status == "online")
    assert "Caught up" in bot.log.read_text()
