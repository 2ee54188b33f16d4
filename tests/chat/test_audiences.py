"""Nothing moves to a wider audience or out of its people's reach. Moderators clear the way."""

import discord
import pytest

from tests import channels
from tests.competing import OPENING, card_of, create, games_of, open_ladder, play_out, under_way


@pytest.fixture
def two(club):
    return [club.ann, club.bo]


@pytest.fixture
async def staff(club, two):
    return await channels.hidden_channel(club, *two)


async def continue_in(club, who, channel, number=1):
    panel = await club.say(who, "help", channel)
    return club.answer(await club.use_id(who, f"continue:{number}", on=panel))


async def test_a_private_threads_game_does_not_move_to_the_public_home(club, two):
    home = await channels.set_home(club, club.guild.create_forum_channel("boards"))
    thread = await channels.private_thread(club, *two)
    await club.start(channel=thread)
    assert under_way(club, two)["ab"].channel.id == thread.id and not home.threads


async def test_a_hidden_channels_game_moves_to_a_home_with_the_same_viewers(club, two, staff):
    home = await channels.set_home(club, await channels.hidden_channel(club, *two, name="boards"))
    await club.start(channel=staff)
    assert len(home.threads) == 1 and "is under way" in club.last(staff)


async def test_a_card_does_not_tell_of_a_game_in_a_home_that_its_readers_cannot_see(
    club, two, staff
):
    await channels.set_home(club, staff)
    await club.start()
    await play_out(under_way(club, two)["ab"], club.bo)
    [card] = club.posts(club.lobby)
    assert "not everyone here can see" in card and "wins" not in card
    assert "can't find" in await club.press(club.cy, card, "Look")
    assert "ann wins" in await club.press(club.bo, card, "Look")


async def test_the_crowds_game_stays_out_of_a_home_that_some_of_its_voters_cannot_see(club, staff):
    await channels.set_home(club, staff)
    await club.say(club.cy, "crowd", game="differo")
    assert len(club.lobby.threads) == 1 and not staff.threads


async def test_a_ladder_started_again_in_public_lists_none_of_its_private_games(club, two, staff):
    await open_ladder(club, two, staff)
    assert "ann vs bo" in card_of(club, "ladders")
    club.env.inject_error("POST", f"/channels/{staff.id}/messages", status=503)
    await club.use_id(club.moderator(), "close-ladder:1:1")
    await club.say(club.cy, "ladder", game="differo")
    await club.let_pass(seconds=60)
    [card] = club.posts(club.lobby)
    assert "ann" not in card and "more" not in card
    assert "none that you can see" in await club.press(club.cy, card, "Games")
    assert club.saying("was closed by di", staff)[0].pinged == {"ann", "bo"}


@pytest.mark.parametrize("while_down", [False, True])
async def test_a_deleted_homes_games_stay_in_everyones_history(club, two, while_down):
    home = await channels.set_home(club, club.guild.create_forum_channel("boards"))
    await club.start()
    await play_out(under_way(club, two)["ab"], club.bo)
    if while_down:
        await club.stop()
    await channels.delete(club, home)
    await club.restart()
    assert "ann won" in await club.say(club.cy, "history", everyone=True)


async def test_a_channel_that_was_hidden_before_it_was_deleted_stays_closed(club):
    room = club.guild.create_text_channel("room")
    await club.beat(club.ann, club.bo, channel=room)
    await channels.shut_out(club, room, club.cy)
    await channels.delete(club, room)
    assert "no finished games" in await club.say(club.cy, "history", everyone=True)
    assert str(club.cy.id) not in club.everything()


async def test_a_game_is_not_shared_where_even_one_reader_is_shut_out_of_it(club):
    room = club.guild.create_text_channel("room")
    await club.start(channel=room)
    await channels.shut_out(club, room, club.cy)
    assert "Not everyone here" in club.answer(await club.use_id(club.ann, "share:t.1.1.0."))


async def test_a_hidden_game_goes_on_only_before_the_same_people(club, two, staff):
    game = await club.start(channel=staff)
    await game.play(*OPENING)
    await channels.delete(club, game.channel)
    assert "Not everyone here" in await continue_in(club, club.ann, club.lobby)
    wider = await channels.hidden_channel(club, *two, club.cy, name="wider")
    assert "Not everyone here" in await continue_in(club, club.ann, wider)
    assert "on again" in await continue_in(club, club.ann, staff)


async def test_a_game_whose_hidden_channel_is_gone_goes_on_in_a_thread_of_its_players(
    club, two, staff
):
    await club.start(channel=staff)
    await channels.delete(club, staff)
    crowded = await channels.private_thread(club, *two, club.cy)
    assert "Not everyone here" in await continue_in(club, club.ann, crowded)
    assert "on again" in await continue_in(
        club, club.ann, await channels.private_thread(club, *two)
    )


async def test_where_a_role_opens_every_channel_a_game_outlives_its_own(club):
    role = club.guild.create_role("members")
    rules = {
        club.guild.default_role: discord.PermissionOverwrite(view_channel=False),
        **dict.fromkeys([role, club.guild.me], discord.PermissionOverwrite(view_channel=True)),
    }
    one, other = (club.guild.create_text_channel(name, overwrites=rules) for name in "ab")
    white, black = (club.member(name, roles=[role]) for name in ("di", "ed"))
    await club.start("differo", white, black, one)
    await channels.delete(club, one)
    assert "Differo #1" in await club.say(club.member("flo", roles=[role]), "watch")
    assert "No games" in await club.say(club.cy, "watch")
    assert "Not everyone here" in await continue_in(club, white, club.lobby)
    assert "on again" in await continue_in(club, white, other)


async def test_a_game_is_not_continued_on_another_server(club):
    game = await club.start()
    await channels.delete(club, game.channel)
    other = club.env.create_guild("other")
    ann, there = other.add_member(club.ann.user), other.create_text_channel("games")
    club.lobby = there
    assert "its own server" in await continue_in(club, ann, there)


async def test_neither_the_crowd_nor_a_ladder_is_carried_off_to_a_hidden_channel(club, two):
    di, gone = club.moderator(), club.guild.create_text_channel("gone")
    staff = await channels.hidden_channel(club, di)
    await club.say(club.ann, "crowd", gone, game="differo")
    await open_ladder(club, [club.ann], gone)
    await channels.delete(club, gone)
    assert "same viewers" in await continue_in(club, di, staff)
    assert "same people" in await club.say(di, "ladder", staff, game="differo")
    assert not club.posts(staff)


async def test_a_moderator_ends_whatever_they_cannot_see_and_learns_nothing(club, two, staff):
    di = club.moderator()
    await club.say(club.ann, "crowd", staff, game="differo")
    await open_ladder(club, two, staff)
    await create(club, two, staff, name="Cup")
    assert "A moderator can end it" in await club.say(club.cy, "crowd", game="impedio")
    seen = [await club.say(di, "crowd"), await club.say(di, "tournament")]
    assert "/admin end with the number 1" in seen[0]
    for question, labels in [
        (await club.say(di, "admin end", number=1), ["End game"]),
        (await club.say(di, "ladder"), ["Close ladder"] * 2),
        (await club.pick(di, seen[1], "Tournament 1"), ["Call off"] * 2),
    ]:
        for label in labels:
            seen += [question, question := await club.press(di, question, label)]
    assert not [
        each for each in seen if any(word in each for word in ("ann ", "bo ", "Cup", "Differo #"))
    ]
    assert "It has begun" in await club.say(club.cy, "crowd", game="impedio")
    assert "It's open" in await club.say(club.cy, "ladder", game="differo")
    assert "None is on" in await club.say(club.ann, "tournament")


async def test_someone_who_is_shut_out_can_still_leave(club, two):
    room = club.guild.create_text_channel("room")
    await open_ladder(club, [club.bo], room)
    await create(club, [club.bo], room)
    await channels.shut_out(club, room, club.bo)
    assert "You've left" in await club.press(club.bo, await club.say(club.bo, "ladder"), "Leave")
    panel = await club.pick(club.bo, await club.say(club.bo, "tournament"), "Tournament 1")
    assert "You've left" in await club.press(club.bo, panel, "Leave")


async def test_nothing_of_a_game_in_a_hidden_home_is_posted_beside_its_card(club, two, staff):
    await channels.set_home(club, staff)
    for _ in range(2):
        await club.start()
    finished, held = games_of(club, two)
    await play_out(finished, club.bo)
    viewer = await club.say(club.ann, "board", finished.channel, at=1)
    assert "Not everyone here" in await club.press(club.ann, viewer, "Challenge from here")
    await held.play(*OPENING)
    await channels.delete(club, held.channel)
    await held.resign(club.bo)
    [news] = club.saying("Differo #2 is over")
    assert "wins" not in news


async def test_a_public_thread_is_not_told_of_a_rematch_in_a_channel_since_hidden(club, two):
    await channels.set_home(club, club.guild.create_text_channel("boards"))
    await club.start()
    game = under_way(club, two)["ab"]
    await play_out(game, club.bo)
    await channels.shut_out(club, club.lobby, club.cy)
    assert "is out" in await club.press(club.bo, game.last, "Rematch")
    assert not game.saying("rematch")


@pytest.mark.parametrize("bot_is_in", [True, False])
@pytest.mark.parametrize("has_a_third", [True, False])
async def test_a_hidden_game_goes_on_in_a_private_thread_only_with_nobody_else_in_it(
    club, two, staff, bot_is_in, has_a_third
):
    """With Manage Threads the bot needn't be a member of the thread."""
    await club.start(channel=staff)
    await channels.delete(club, staff)
    thread = await channels.private_thread(club, *two, *[club.cy][:has_a_third])
    if not bot_is_in:
        club.env.backend.remove_thread_member(thread.id, club.guild.me.id)
    answer = await club.press(
        club.ann, await club.say(club.ann, "games", thread), "Continue #1 here"
    )
    assert ("Not everyone here" if has_a_third else "on again") in answer


async def test_a_role_that_allowed_a_lost_channel_beats_one_that_denied_it(club, two):
    allowed, denied = (club.guild.create_role(name) for name in ("allowed", "denied"))
    rules = {allowed: True, club.guild.me: True, denied: False, club.guild.default_role: False}
    overwrites = {
        who: discord.PermissionOverwrite(view_channel=rule) for who, rule in rules.items()
    }
    channel = club.guild.create_text_channel("staff", overwrites=overwrites)
    players = [club.member(name, roles=[allowed]) for name in ("di", "ed")]
    await club.beat(*players, channel=channel)
    await channels.delete(club, channel)
    both, one = club.member("flo", roles=[allowed, denied]), club.member("gus", roles=[denied])
    assert "Differo #1" in await club.say(both, "board", number=1)
    assert "can't find" in await club.say(one, "board", number=1)
