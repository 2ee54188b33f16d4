"""/games, the order of urgency, and which game a command means when it names none."""

import re


def numbers(text):
    return [int(each) for each in re.findall(r"#(\d+)", text)]


async def test_an_invitation_is_answered_in_games_and_starts_at_its_card(club):
    other = club.guild.create_text_channel("other")
    card = await club.challenge()
    await club.challenge("impedio")
    await club.challenge("unmergo", club.bo, club.cy)
    listing = await club.say(club.bo, "games", other)
    assert listing.text.count("ann challenges you") == 2 and numbers(listing.text) == [1, 2, 3]
    assert listing.buttons == ["Accept #1", "Decline #1", "Accept #2", "Decline #2", "Withdraw #3"]
    assert (await club.say(club.cy, "games", player=club.ann)).buttons == ["My games", "Help"]

    assert f"<#{card.message.id}>" in await club.press(club.bo, listing, "Accept #1")
    [thread] = club.lobby.threads
    assert thread.id == card.message.id and "your move" in club.last(thread)
    assert not other.threads and not club.posts(other)
    await club.press(club.bo, await club.say(club.bo, "games", other), "Decline #2")
    assert club.sql("SELECT ending FROM matches WHERE id = 2") == [("declined",)]


async def test_accepting_from_a_dm_follows_the_cards_channel(club):
    await club.say(club.moderator(), "admin threads", on=False)
    await club.challenge()
    listing = club.answer(await club.bo.user.slash("games"))
    answer = club.answer(await club.bo.user.click(listing.message, label="Accept #1"))
    assert f"in <#{club.lobby.id}>" in answer and "your move" in club.last(club.lobby)


async def test_an_invitation_waits_while_its_channel_has_a_game(club):
    await club.say(club.moderator(), "admin threads", on=False)
    await club.challenge()
    await club.start(black=club.cy)
    club.sql(
        "UPDATE matches SET status = 'challenge', ending = NULL WHERE id = 1"
    )  # as in format 2
    listing = await club.say(club.bo, "games", club.guild.create_text_channel("other"))
    assert f"under way in <#{club.lobby.id}>" in await club.press(club.bo, listing, "Accept #1")


async def test_an_invitation_whose_channel_no_longer_hosts_games_is_not_accepted(club):
    other = club.guild.create_text_channel("other")
    await club.challenge(channel=other)
    await club.say(club.moderator(), "admin channels", channel=club.lobby)
    listing = await club.say(club.bo, "games")
    assert "can't use for games" in await club.press(club.bo, listing, "Accept #1")


async def test_the_latest_endings_are_listed_whatever_their_numbers(club):
    games = [await club.start() for _ in range(6)]
    for game in reversed(games):
        await game.resign(club.ann)
        await club.let_pass(seconds=5)
    assert numbers((await club.say(club.ann, "games")).text) == [1, 2, 3, 4, 5]


async def test_every_list_has_one_order_of_urgency(club):
    await club.say(club.ann, "practice", game="differo", colour="white")
    await club.start(clock="1 day", black=club.cy)
    await club.press(club.cy, await club.say(club.cy, "vacation"), "Start vacation")
    await club.start(white=club.bo, black=club.ann, clock="1 hour", rated=False)
    for clock in ("2 days", "5 days", "3 days"):
        await club.start(clock=clock, rated=False)

    listing = await club.say(club.ann, "games")
    assert numbers(listing.text) == [4, 6, 5, 2, 1, 3]
    choices = await club.ann.autocomplete(club.lobby, "board", "number", "")
    assert [each["value"] for each in choices] == [4, 6, 5, 2, 1, 3]
    assert "Differo #4" in await club.say(club.ann, "move")
    panel = await club.press(club.ann, listing, "Next game (4 waiting)")
    for number in (4, 6, 5):
        assert f"Differo #{number}" in panel
        panel = await club.press(club.ann, panel, "Later")
    assert "Differo #2" in panel


async def test_commands_find_your_practice_game(club):
    await club.say(club.moderator(), "admin threads", on=False)
    theirs = await club.start()
    await club.say(club.cy, "practice", game="differo", colour="white", level=1)
    assert "#1" in await club.say(club.cy, "board")
    assert "#2" in await club.say(club.cy, "move", move="c2-c3")
    await theirs.resign(club.ann)
    for ended in (False, True):
        if ended:
            await club.press(club.cy, await club.say(club.cy, "resign"), "Resign")
        for command in ("board", "export") if ended else ("move", "board", "export"):
            assert "#2" in await club.say(club.cy, command)
    await club.let_pass(days=1, seconds=1)
    assert "#1" in await club.say(club.cy, "board")
