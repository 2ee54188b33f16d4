"""More is asked of the bot than it can do."""

import asyncio

import pytest

from provoco.base.runtime.workers import Workers
from provoco.chat.delivery import outbox_worker
from provoco.chat.delivery.discord_api import DiscordApi
from provoco.chat.requests.overload import MANY_PEOPLE

pytestmark = [
    pytest.mark.parametrize("club", [{"heartbeat": 30}], indirect=True),
    pytest.mark.usefixtures("real_threads"),
]
BUSY = "too busy"


@pytest.fixture
def slow_drawing(club, monkeypatch):
    """Call it to hold up every picture that is begun, and set what it gives to let them go."""
    gate, draw = asyncio.Event(), Workers.run_short

    async def held(*arguments):
        await club.env.external_wait(gate.wait(), reason="drawing")
        return await draw(*arguments)

    async def pile_up(people):
        with monkeypatch.context() as patch:
            patch.setattr(Workers, "run_short", held)
            for who in people:
                assert (await who.slash(club.lobby, "rules", game="differo")).deferred
        return gate

    return pile_up


async def test_browsing_is_turned_away_first_and_a_move_in_hand_never(club, slow_drawing):
    game = await club.start(clock="2m+0")
    gate = await slow_drawing([club.member(f"m{number}") for number in range(MANY_PEOPLE)])
    await club.let_pass(seconds=2.5)
    assert BUSY in await club.say(club.cy, "watch")
    panel = await club.press(club.ann, game.last, "Move")
    await club.let_pass(seconds=1)
    assert BUSY in await club.press(club.ann, game.last, "Move")
    assert "Played" in await club.confirm(club.ann, await club.tap(club.ann, panel, "c2-c3"))
    assert "Played" in await club.say(club.bo, "move", game.channel, move="f6-f5")
    assert "**ann** · 2 minutes" in game.last and "processor time" in await club.health()

    gate.set()
    await club.env.settle()
    assert BUSY not in await club.say(club.cy, "watch")
    await club.let_pass(seconds=30)
    assert await club.health() is None


async def test_only_the_time_of_the_overload_is_given_back(club, slow_drawing):
    game = await club.start(clock="10m+0")
    await club.let_pass(seconds=200)
    gate = await slow_drawing([club.member(f"m{number}") for number in range(MANY_PEOPLE)])
    await club.let_pass(seconds=5)
    for _ in range(20):
        assert BUSY in await club.say(club.cy, "watch")
    gate.set()
    await club.env.settle()
    assert "**ann** · 6 minutes 40 seconds" in await game.look()


async def test_one_person_alone_cannot_make_the_bot_busy(club, slow_drawing):
    gate = await slow_drawing([club.ann] * 2 * MANY_PEOPLE)
    await club.let_pass(seconds=5)
    assert BUSY not in await club.say(club.cy, "watch") and await club.health() is None
    gate.set()
    await club.env.settle()


async def test_no_move_is_begun_while_the_boards_of_played_ones_queue(club, monkeypatch):
    monkeypatch.setattr(outbox_worker, "BACKLOG", 2)
    first, second, third = [await club.start(clock=f"{days}d+0") for days in (2, 3, 4)]
    gate, send = asyncio.Event(), DiscordApi.send

    async def held(*arguments):
        await club.env.external_wait(gate.wait(), reason="posting")
        return await send(*arguments)

    monkeypatch.setattr(DiscordApi, "send", held)
    await club.say(club.ann, "move", first.channel, move="c2-c3")
    preview = await club.tap(club.ann, third.last, "c2-c3")
    await club.say(club.ann, "move", second.channel, move="c2-c3")
    assert BUSY in await club.press(club.ann, third.last, "Move")
    assert "Played" in await club.confirm(club.ann, preview)
    gate.set()
    await club.env.settle()
    assert BUSY not in await club.press(club.bo, third.last, "Move")
