import discord
import pytest

from provoco.chat.requests import rate_limiter
from provoco.chat.requests.rate_limiter import ACTIONS
from tests.club import Seen


async def test_accepting_opens_a_thread_with_the_first_board(club):
    card = await club.challenge("unmergo", size=4)
    assert card.pinged == {"bo"}
    assert "Goal: Have more separate groups" in card
    assert "14 days each, plus 5 days a move, up to 14 days" in card
    await club.press(club.bo, card, "Accept")
    [thread] = club.lobby.threads
    [board] = club.posts(thread)
    assert thread.name == "Unmergo #1: ann vs bo"
    assert board.message.content.endswith("your move as White against bo, Unmergo #1")
    assert board.pinged == {"ann"}
    assert all(words in board for words in ("size 4", "Goal:", "Clock:", "must move by <t:"))
    assert (await board.files[0].read()).startswith(b"\x89PNG")
    [card] = club.posts(club.lobby)
    assert "under way" in card


async def test_anyone_else_may_accept_an_open_challenge_once(club):
    await club.say(club.ann, "challenge", game="impedio", colour="black")
    card = club.last(club.lobby)
    assert not card.pinged
    assert "your own challenge" in await club.press(club.ann, card, "Accept")
    assert "You play White" in await club.press(club.cy, card, "Accept")
    assert "Accept" not in club.last(club.lobby).buttons


@pytest.mark.parametrize("label", ["Accept", "Decline", "Withdraw"])
async def test_an_onlooker_cannot_answer_a_challenge(club, label):
    card = await club.challenge()
    await club.press(club.cy, card, label)
    assert club.last(club.lobby).text == card.text


async def test_declining_withdrawing_and_lapsing_close_the_card(club):
    await club.press(club.bo, await club.challenge(), "Decline")
    await club.press(club.ann, await club.challenge("impedio"), "Withdraw")
    await club.challenge("unmergo", clock="live")
    await club.challenge(black=club.cy)
    await club.let_pass(seconds=1801)
    declined, withdrawn, live, daily = (
        each for each in club.posts(club.lobby) if "won't" not in each
    )
    assert ("declined" in declined, "withdrawn" in withdrawn, "lapsed" in live) == (True,) * 3
    assert not declined.buttons and "Accept" in daily.buttons
    await club.let_pass(days=7)
    assert "lapsed" in Seen(club, daily.message)


async def test_a_challenge_that_could_not_be_played_is_refused_with_its_cause(club):
    hide, no_files = discord.PermissionOverwrite(view_channel=False), {"attach_files": False}
    secret = club.guild.create_text_channel("secret", overwrites={club.bo: hide})
    plain = club.guild.create_text_channel(
        "plain", overwrites={club.guild.default_role: discord.PermissionOverwrite(**no_files)}
    )
    robot = club.guild.add_member(club.env.create_user("robot", bot=True))
    for cause, channel, options in [
        ("yourself", club.lobby, {"opponent": club.ann}),
        ("Bots can't", club.lobby, {"opponent": robot}),
        ("bo can't see this channel", secret, {"opponent": club.bo}),
        ("I need Attach Files", plain, {}),
        ("Differo has no size option", club.lobby, {"size": 4}),
        ("can't read the clock", club.lobby, {"clock": "soon"}),
    ]:
        assert cause in await club.say(club.ann, "challenge", channel, game="differo", **options)
        assert not club.posts(channel)
    assert club.sql("SELECT * FROM matches") == []


async def test_without_threads_a_channel_holds_one_game(club):
    denied = discord.PermissionOverwrite(create_public_threads=False)
    room = club.guild.create_text_channel("room", overwrites={club.guild.default_role: denied})
    earlier = await club.challenge(black=club.cy, channel=room)
    game = await club.start(channel=room)
    assert game.channel is room
    busy = await club.say(club.cy, "challenge", room, game="impedio")
    assert "Game #2 is under way" in busy and "discord.com/channels/" in busy
    assert "already closed" in club.answer(await club.use_id(club.cy, "accept:1", on=earlier))


async def test_a_thread_that_cannot_be_made_leaves_the_game_in_the_channel(club):
    club.env.inject_error("POST", "/channels/*/threads", status=400, code=160006)
    game = await club.start()
    await game.play("c2-c3")
    assert game.channel is club.lobby and game.last.pinged == {"bo"}


async def test_limits_are_named(club, monkeypatch):
    for days in range(10):
        await club.say(club.cy, "challenge", game="differo", clock=f"{days + 1} days")
    assert "10 open challenges" in await club.say(club.cy, "challenge", game="differo")
    monkeypatch.setattr("provoco.match.actions.challenges.MAX_GAMES", 1)
    await club.start()
    assert "under way, the limit" in await club.say(club.ann, "challenge", game="differo")

    monkeypatch.setattr(rate_limiter, "ACTIONS", ACTIONS)
    dee = club.member("dee")
    answers = [await club.say(dee, "help") for _ in range(61)]
    assert "/challenge" in answers[59] and "60 in 10 seconds" in answers[60]
    await club.let_pass(seconds=10)
    assert "/challenge" in await club.say(dee, "help")


async def test_a_name_never_pings_or_formats(club):
    user = club.env.create_user("mal", global_name=f"**@everyone\n<@{club.cy.id}>")
    game = await club.start(white=club.bo, black=club.guild.add_member(user))
    assert game.last.pinged == {"bo"}
    assert "\\*\\*@\u200beveryone \\<@\u200b" in game.last
    assert "\n" not in game.channel.name
