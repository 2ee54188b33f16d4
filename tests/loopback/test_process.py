"""`provoco run` as a real process, over real HTTP and WebSocket."""

import asyncio

import pytest

from tests.loopback.crashes import crash_run
from tests.loopback.process import BotProcess
from tests.loopback.stand_in import TOKEN, StandIn, until

LOBBY, ANN, BO = 10, 21, 22


@pytest.fixture
async def bot(tmp_path):
    async with StandIn() as discord:
        discord.add_channel(1, LOBBY)
        bot = BotProcess(discord, tmp_path)
        yield bot
        await bot.kill()
    log = bot.log.read_text()
    assert TOKEN not in log and "secret" not in log


async def start_game(bot):
    """Give the thread's id and its messages."""
    discord = bot.discord
    await bot.start()
    await discord.slash(ANN, LOBBY, "challenge", game="differo", colour="white")
    [card] = await until(lambda: discord.messages[LOBBY])
    await discord.click(BO, card, "Accept")
    return int(card["id"]), await until(lambda: discord.messages[int(card["id"])])


async def move(bot, who, thread, text):
    exchange = await bot.discord.slash(who, thread, "move", move=text)
    assert "Played" in await asyncio.wait_for(exchange.answer, 30)


async def test_the_bot_logs_in_syncs_and_delivers_through_each_fault_once(bot):
    thread, boards = await start_game(bot)
    assert {"challenge", "move", "vacation"} <= {each["name"] for each in bot.discord.commands}
    assert "oauth2/authorize?client_id=1000" in bot.log.read_text()
    plays = zip(
        [ANN, BO, ANN], ["c2-c3", "f6-f5", "b2-b5"], ["429", "503", "lost reply"], strict=True
    )
    for number, (who, text, fault) in enumerate(plays, 1):
        await until(lambda: not bot.sql("SELECT * FROM outbox"))
        posts = bot.discord.calls["post"]
        bot.discord.faults.append(fault)
        await move(bot, who, thread, text)
        await until(lambda: not bot.sql("SELECT * FROM outbox"))
        assert (len(boards), bot.discord.calls["post"]) == (number + 1, posts + 2)
    assert bot.sql("SELECT board_id, holds FROM matches") == [(int(boards[-1]["id"]), "")]


async def test_a_dropped_connection_stops_the_clocks_and_is_resumed(bot):
    thread, _ = await start_game(bot)
    await bot.discord.sockets[0].close(code=4000)
    await until(lambda: bot.discord.calls["resume"])
    await move(bot, ANN, thread, "c2-c3")
    clocks = [
        line.split("clocks are ")[1]
        for line in bot.log.read_text().splitlines()
        if "clocks are" in line
    ]
    assert clocks == ["running", "stopped, for want of the gateway", "running"]
    assert bot.discord.calls["identify"] == 1


async def test_a_refused_token_ends_with_one_plain_line(bot):
    status, output = await bot.finish("run", token="wrong")
    [line] = output.splitlines()
    assert status == 1 and "refused the token" in line


async def test_sigterm_exits_cleanly_in_mid_delivery_and_the_board_follows(bot):
    thread, boards = await start_game(bot)
    bot.discord.faults.append("hang")
    await move(bot, ANN, thread, "c2-c3")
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
    assert (await crash_run(tmp_path, range(5)))["boards posted twice"] == 0
