import discord
import pytest

from tests.channels import set_home, shut_out
from tests.competing import OPENING, card_of, open_ladder, play_out, under_way


@pytest.fixture
def three(club):
    return [club.ann, club.bo, club.cy]


def order(club):
    lines = card_of(club, "ladders").text.splitlines()
    return [line.split("**")[1] for line in lines if line.startswith("`")]


async def test_three_people_join_play_and_see_the_order_change(club, three):
    await open_ladder(club, three, one_each=True)
    assert order(club) == ["ann", "bo", "cy"]
    [game] = under_way(club, three).values()
    assert game.players == [club.ann, club.bo] and game.last.pinged == {"ann"}
    assert "ann vs bo" in card_of(club, "ladders")
    assert "looking for an opponent" in await club.say(club.cy, "ladder")

    await play_out(game, club.ann)
    assert order(club) == ["bo", "ann", "cy"]
    await club.restart()
    [game] = under_way(club, three).values()
    assert club.cy in game.players and "Differo ladder" in game.posts[0]
    assert len(club.saying("Join once")) == 1


async def test_two_people_alternate_colours(club, three):
    await open_ladder(club, three[:2])
    whites = []
    for _ in range(3):
        [game] = under_way(club, three).values()
        whites.append(game.players[0].name)
        await play_out(game, club.bo)
    assert whites == ["ann", "bo", "ann"]


async def test_more_games_at_once_but_never_two_against_one_person(club, three):
    await open_ladder(club, three)
    for player in three:
        await club.pick(player, await club.say(player, "ladder"), "3 games at a time")
    assert set(under_way(club, three)) == {"ab", "ac", "bc"} and len(club.lobby.threads) == 3


async def test_a_block_or_a_vacation_keeps_people_apart_until_it_ends(club, three):
    await club.say(club.bo, "block", player=club.ann)
    await club.press(club.cy, await club.say(club.cy, "vacation"), "Start vacation")
    await open_ladder(club, three)
    assert not under_way(club, three) and "on vacation" in await club.say(club.cy, "ladder")
    await club.press(club.cy, await club.say(club.cy, "vacation"), "End vacation")
    assert set(under_way(club, three)) == {"ac", "bc"}


@pytest.mark.parametrize("how", ["cancel", "never move", "run out of time"])
async def test_a_game_not_played_out_takes_one_off_with_one_notice(club, three, how):
    await open_ladder(club, three[:2], clock="3 days")
    [game] = under_way(club, three).values()
    if how == "cancel":
        await game.resign(club.ann)
    elif how == "run out of time":
        await game.play(*OPENING)
    await club.let_pass(days=4)
    await club.restart()
    await club.let_pass(days=9)
    [notice] = game.saying("off the /ladder")
    assert notice.pinged == {"ann"} and order(club) == ["bo"] and not under_way(club, three)
    club.env.backend.get_channel(game.channel.id).thread_metadata.archived = False
    assert "You're on the ladder" in await club.press(club.ann, notice, "Join")
    assert under_way(club, three)


async def test_leaving_lets_a_game_finish(club, three):
    card = await open_ladder(club, three[:2])
    assert "already on the ladder" in await club.press(club.ann, card, "Join")
    assert "You've left" in await club.press(club.ann, card, "Leave")
    assert "not on the ladder" in await club.press(club.ann, card, "Leave")
    await play_out(under_way(club, three)["ab"], club.bo)
    await club.let_pass(days=3)
    assert order(club) == ["bo"] and not under_way(club, three)
    assert "ann" in await club.say(club.cy, "leaderboard")


async def test_someone_who_left_the_server_or_was_erased_is_not_paired(club, three):
    di = club.member("di")
    card = await open_ladder(club, [di])
    club.guild.remove_member(di)
    await club.press(club.cy, card, "Join")
    assert order(club) == ["cy"]
    await club.press(club.ann, card, "Join")
    await club.press(club.cy, await club.say(club.cy, "forget-me"), "Erase my data")
    await club.let_pass(days=3)
    assert order(club) == ["ann"] and not under_way(club, three)
    assert club.sql("SELECT name FROM players WHERE name IN ('cy', 'di')") == []


async def test_an_annulled_game_moves_the_order_back(club, three):
    await open_ladder(club, three[:2])
    await play_out(under_way(club, three)["ab"], club.ann)
    assert order(club) == ["bo", "ann"]
    di = club.moderator()
    await club.press(di, await club.say(di, "admin annul", number=1), "Annul game")
    assert order(club) == ["ann", "bo"] and "new" in card_of(club, "ladders")


async def test_a_moderator_removes_a_member_and_closes_it(club, three):
    card, di = await open_ladder(club, three), club.moderator()
    assert "Close ladder" not in (await club.say(club.ann, "ladder")).buttons
    assert "theirs too" in club.answer(await club.use_id(club.ann, "close-ladder:1:1"))
    await club.yes(di, await club.pick_member(di, await club.say(di, "ladder"), club.cy))
    assert club.last(club.lobby).pinged == {"cy"} and order(club) == ["ann", "bo"]

    question = await club.press(di, await club.say(di, "ladder"), "Close ladder")
    await club.press(di, question, "Close ladder")
    assert club.last(club.lobby).pinged == {"ann", "bo"} and "closed" in card_of(club, "ladders")
    assert "is closed" in club.answer(await club.use_id(club.cy, card.controls[0]["custom_id"]))
    await play_out(under_way(club, three)["ab"], club.bo)
    await club.let_pass(days=40)
    assert not under_way(club, three) and not club.saying("The week's games")

    await open_ladder(club, three[:2])
    assert under_way(club, three)["ab"].players == [club.bo, club.ann]


async def test_other_commands_know_of_it(club, three):
    offer = await club.press(club.ann, await club.say(club.ann, "help"), "Ladder")
    panel = await club.press(club.ann, offer, "Differo")
    await club.press(club.ann, panel, "Join")
    assert "Nobody else is on it" in await club.say(club.ann, "games")
    await club.press(club.bo, card_of(club, "ladders"), "Join")
    await play_out(under_way(club, three)["ab"], club.ann)
    assert "**2** of 2" in await club.say(club.cy, "profile", player=club.ann)
    assert "Differo ladder" in await club.say(club.bo, "history")
    assert "bo won" in await club.press(club.cy, card_of(club, "ladders"), "Games")


async def test_what_a_ladder_needs(club, real_threads):
    di = club.moderator()
    for clock in ("live", "none"):
        assert "24 hours or more" in await club.say(club.ann, "ladder", game="differo", clock=clock)
    assert "pick its game" in await club.say(club.ann, "ladder", clock="fast")
    await club.say(di, "admin tournaments")
    assert "Ask a moderator to start one" in await club.say(club.ann, "ladder")
    assert "not everyone can start" in await club.say(club.ann, "ladder", game="differo")
    await club.race(*(di.slash(club.lobby, "ladder", game="differo") for _ in range(2)))
    assert len(club.posts(club.lobby)) == 1
    assert "stays as it is" in await club.say(club.ann, "ladder", game="differo", clock="fast")


async def test_one_in_a_private_channel_is_not_seen_or_joined_from_outside(club):
    hidden = club.guild.create_text_channel(
        "staff", overwrites={club.cy: discord.PermissionOverwrite(view_channel=False)}
    )
    await open_ladder(club, [club.ann, club.bo], hidden)
    from_outside = await club.say(club.cy, "ladder")
    assert "ann" not in from_outside and "none here for you to join" in from_outside
    assert "can't see" in await club.say(club.cy, "ladder", game="differo")
    assert "ladder" not in await club.say(club.cy, "profile", player=club.ann)
    assert "can't see" in club.answer(await club.use_id(club.cy, "join-ladder:1"))
    assert "can't show" in club.answer(await club.use_id(club.cy, "competition-games:ladder:1:0"))


async def test_it_pauses_without_its_channel_and_moves_with_its_members(club, three):
    gone, di = club.guild.create_text_channel("gone"), club.moderator()
    await open_ladder(club, [club.ann], gone)
    club.env.backend.delete_channel(gone.id)
    await club.env.settle()
    assert "It's paused" in await club.say(club.ann, "ladder")
    assert "It's paused" in await club.say(di, "admin status")
    assert "moved here" in await club.say(di, "ladder", game="differo")
    await club.press(club.bo, club.last(club.lobby), "Join")
    assert set(under_way(club, three)) == {"ab"}


async def test_a_deleted_card_comes_back_and_a_crowded_one_fits(club):
    card = await open_ladder(club, [club.member(f"{n:02}" + "_" * 30) for n in range(24)])
    club.env.backend.delete_message(club.lobby.id, card.message.id)
    await club.press(club.ann, await club.say(club.ann, "ladder"), "Join")
    await club.let_pass(seconds=60)
    assert "and 10 more" in card_of(club, "ladders")
    hidden = len(club.sql("SELECT 1 FROM matches")) - 10
    assert hidden > 10 and f"and {hidden} more" in card_of(club, "ladders")


async def test_only_a_moderator_moves_one_that_the_settings_have_stranded(club, three):
    card, di = await open_ladder(club, [club.ann]), club.moderator()
    other = club.guild.create_text_channel("other")
    await club.say(di, "admin channels", channel=other)
    assert "It's paused" in await club.press(club.bo, card, "Join")
    assert "It's paused" in await club.say(club.bo, "ladder", other, game="differo")
    assert "moved here" in await club.say(di, "ladder", other, game="differo")
    assert not club.posts(club.lobby) and order(club) == ["ann"]


async def test_two_meet_again_at_once_while_the_third_is_on_vacation(club, three):
    await open_ladder(club, three)
    await play_out(under_way(club, three)["ab"], club.bo)
    await club.press(club.cy, await club.say(club.cy, "vacation"), "Start vacation")
    await club.let_pass(days=1, seconds=5)
    assert set(under_way(club, three)) == {"ab", "ac", "bc"}


async def test_a_member_who_is_shut_out_of_the_home_is_not_paired(club, three):
    home = await set_home(club, club.guild.create_text_channel("home"))
    card = await open_ladder(club, [club.cy], home)
    await shut_out(club, home, club.cy)
    await club.press(club.ann, card, "Join")
    assert not under_way(club, three)
    await club.press(club.bo, card, "Join")
    assert set(under_way(club, three)) == {"ab"}


async def test_closing_a_large_ladder_tells_every_member(club):
    await open_ladder(club, [])
    di, members = club.moderator(), [club.member(f"m{number}") for number in range(120)]
    for each in members:
        club.sql("INSERT INTO players (user_id, name) VALUES (?, ?)", each.id, each.name)
    club.sql(
        "INSERT INTO ladder_members (ladder_id, player_id, free_at, at_once)"
        " SELECT 1, id, 1e9, 0 FROM players WHERE name LIKE 'm%'"
    )
    question = await club.press(di, await club.say(di, "ladder"), "Close ladder")
    await club.press(di, question, "Close ladder")
    pinged = [name for post in club.saying("was closed") for name in post.pinged]
    assert sorted(pinged) == sorted(each.name for each in members)


async def test_a_failed_request_spoils_no_list_and_is_not_called_our_fault(club):
    card = await open_ladder(club, [club.ann, club.bo])
    club.env.inject_error("GET", "/guilds/*/members/*", status=503, times=None)
    for command in ("games", "ladder"):
        assert "You have 1 game on it" in await club.say(club.ann, command)
    assert "Discord didn't answer" in await club.press(club.cy, card, "Join")


async def test_removing_the_bot_from_a_server_with_a_ladder_game_leaves_it_healthy(club, three):
    await open_ladder(club, three)
    club.env.backend.remove_guild(club.guild.id)
    await club.env.settle()
    await club.let_pass(seconds=60)
    assert await club.health() is None and not club.sql("SELECT * FROM outbox")
