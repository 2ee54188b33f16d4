"""Discord's deadlines and rate limits, and a slow link, against the real process."""

import asyncio
import json
import random

import aiohttp
import pytest

from provoco.chat.delivery import request_monitor
from tests.loopback import limits, payloads
from tests.loopback.limits import Link
from tests.loopback.process import ANN, BO, LOBBY
from tests.loopback.stand_in import StandIn, until
from tests.loopback.tapping import as_discord_returns_it, choose


async def test_the_stand_in_enforces_what_discord_does():
    async def statuses(method, path, count=1):
        url, body = f"http://127.0.0.1:{discord.port}/api/{path}", {"type": 5}
        answers = await asyncio.gather(
            *(http.request(method, url, json=body) for _ in range(count))
        )
        return sorted(each.status for each in answers)

    async with StandIn() as discord, aiohttp.ClientSession() as http:
        for token, age in {"late": 3.1, "timely": 0}.items():
            discord.exchanges[token] = limits.Exchange()
            discord.exchanges[token].sent_at -= age
        assert await statuses("POST", "interactions/1/late/callback") == [404]
        assert await statuses("POST", "webhooks/1/late") == [404]
        assert await statuses("POST", "interactions/1/timely/callback") == [200]
        assert await statuses("POST", "webhooks/1/timely", 60) == [200] * 60
        discord.exchanges["timely"].sent_at -= 15 * 60
        assert await statuses("POST", "webhooks/1/timely") == [401]
        assert await statuses("PATCH", "channels/1/messages/1", 6) == [200] * 5 + [429]
        assert 429 in await statuses("GET", "gateway/bot", 200)


async def test_a_tap_is_acknowledged_while_its_picture_is_held_up(bot):
    _, boards = await bot.start_game()
    await until(lambda: not bot.sql("SELECT * FROM outbox"))
    bot.discord.link.upload_holds.append(3.5)
    exchange = await bot.discord.click(ANN, boards[0], "Move")
    assert "Your move" in await asyncio.wait_for(exchange.answer, 30)
    assert not bot.discord.refusals


async def test_a_slow_picture_does_not_land_on_top_of_a_later_one(bot):
    discord, (_, boards) = bot.discord, await bot.start_game()
    opened = json.loads(await (await discord.click(ANN, boards[0], "Move")).answer)
    panel = as_discord_returns_it(boards[0]["channel_id"], opened, ANN, payloads.snowflake())
    discord.link.upload_holds.append(1)
    slow = await discord.use(ANN, panel, choose(panel, "b2-b5"))
    await until(lambda: not discord.link.upload_holds)
    later = await discord.use(ANN, panel, choose(panel, "c2-c3"))
    await asyncio.gather(slow.answer, later.answer)
    assert later.acknowledged_at < slow.answered_at < later.answered_at


@pytest.mark.parametrize("age", [1, 3.5])
async def test_lag_that_has_passed_counts_and_a_dead_token_is_left_alone(bot, age):
    bot.shortened["provoco.chat.requests.first_response.QUICK"] = 0.9
    thread, boards = await bot.start_game()
    await until(lambda: not bot.sql("SELECT * FROM outbox"))
    answers, bot.discord.lag = bot.discord.calls["answer"], age
    exchange = await bot.discord.slash(ANN, thread, "move", move="c2-c3")
    await until(lambda: len(boards) == 2)
    if age < limits.FIRST_RESPONSE_SECONDS:
        await until(lambda: bot.discord.calls["delete_answer"])
        # Once after a bare acknowledgement, and then again below the board.
        assert "Played" in await exchange.answer and bot.discord.calls["answer"] == answers + 2
    else:
        await until(lambda: "Could not answer" in bot.log.read_text())
        assert bot.discord.refusals == {"too late": 1}


async def test_an_upload_gets_time_for_its_size(monkeypatch):
    monkeypatch.setattr(request_monitor, "TIME_LIMIT", 0.5)
    monitor = request_monitor.RequestMonitor(on_failure=lambda: None)
    async with StandIn() as discord, aiohttp.ClientSession(middlewares=[monitor.exchange]) as http:
        discord.link = Link(bits_a_second=1e6)
        url = f"http://127.0.0.1:{discord.port}/api/gateway/bot"
        assert (await http.get(url, data=random.randbytes(200_000))).ok
        discord.link = Link(round_trip=2)
        with pytest.raises(TimeoutError):
            await http.get(url)


async def test_a_download_that_stalls_is_given_up(bot):
    bot.shortened["provoco.chat.delivery.request_monitor.TIME_LIMIT"] = 2
    await bot.start()
    url = f"http://127.0.0.1:{bot.discord.port}/stalled-file"
    file = {"id": "5", "filename": "game.txt", "size": 1000, "url": url, "proxy_url": url}
    data = {
        "id": "1",
        "name": "import",
        "type": 1,
        "options": [{"name": "file", "type": 11, "value": "5"}],
        "resolved": {"attachments": {"5": file}},
    }
    exchange = await bot.discord.send(
        payloads.interaction(ANN, bot.discord.channels[LOBBY], 2, data)
    )
    assert "Attach it again" in await asyncio.wait_for(exchange.answer, 30)


async def test_challenges_that_look_up_many_members_run_into_no_limit(bot):
    discord, servers = bot.discord, range(2, 22)
    for server in servers:
        discord.add_channel(server, 100 + server)
    await bot.start()
    for user in range(1, 5):
        bot.sql("INSERT INTO players (id, user_id, name) VALUES (?1, ?1 + 500, 'fan')", user)
        for server in servers:
            bot.sql("INSERT INTO challenge_pings (guild_id, player_id) VALUES (?, ?)", server, user)
    for server in servers:
        await discord.slash(BO + server, 100 + server, "challenge", game="differo")
    await until(lambda: all(len(discord.messages[100 + each]) == 2 for each in servers))
    assert discord.calls["member"] == 80 and not discord.refusals
