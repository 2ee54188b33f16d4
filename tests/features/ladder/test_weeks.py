"""The week's post, and what else keeps a lobby alive and tidy."""

import pytest

from tests.channels import hidden_channel, set_home
from tests.competing import OPENING, card_of, open_ladder, play_out, under_way

WEEK = "The week's games"


async def test_it_shows_results_boards_and_who_is_free_and_a_newcomer_joins_from_it(club):
    di, three = club.member("di"), [club.ann, club.bo, club.cy]
    await club.say(club.cy, "block", player=club.ann)
    await club.say(club.cy, "block", player=club.bo)
    await open_ladder(club, three)
    await play_out(under_way(club, three)["ab"], club.ann)
    await club.let_pass(days=3)
    await club.restart()
    await club.let_pass(days=4, seconds=60)
    post = club.last(club.lobby)
    assert WEEK in post and not post.pinged and len(post.files) == 1
    assert "bo won" in post and "⚪ bo vs ⚫ ann" in post and "Looking for a game:** cy" in post
    assert post.buttons == ["Join", "Watch"]
    assert "Differo #2" in await club.press(di, post, "Watch")
    assert "You're on the ladder" in await club.press(di, post, "Join")


async def test_one_post_serves_all_the_ladders_there(club):
    await open_ladder(club, [club.ann, club.bo], clock="30 days")
    await club.let_pass(days=2)
    await club.say(club.bo, "ladder", game="impedio")
    [game] = under_way(club, [club.ann, club.bo]).values()
    for move in OPENING:
        await game.play(move)
        await club.let_pass(days=6, hours=12)
    first, _ = club.saying(WEEK)
    assert first.buttons[:2] == ["Join Differo", "Join Impedio"]


async def test_there_is_none_when_nothing_has_happened_that_the_channel_may_see(club):
    await open_ladder(club, [club.ann])
    hidden = await hidden_channel(club, club.ann, club.bo)
    await club.beat(club.ann, club.bo, channel=hidden)
    await club.start(channel=hidden, clock="30 days")
    await club.let_pass(days=15)
    assert not club.saying(WEEK)
    await club.beat(club.cy, club.bo)
    await club.let_pass(days=14)
    [post] = club.saying(WEEK)
    assert "cy won" in post and "ann vs" not in post and not post.files


async def test_it_names_nobody_who_has_left_the_server(club):
    await open_ladder(club, [club.ann])
    await club.beat(club.ann, club.bo)
    await club.start(clock="30 days")
    club.guild.remove_member(club.ann)
    await club.let_pass(days=7, seconds=60)
    [post] = club.saying(WEEK)
    assert "ann" not in post.text.replace("channels", "") and "Anonymous won" in post


async def test_a_puzzle_that_nobody_opened_makes_way_for_the_next(club):
    await club.say(club.moderator(), "admin puzzles", channel=club.lobby)
    await club.let_pass(seconds=5)
    await club.press(club.ann, club.last(club.lobby), "Solve it")
    await club.let_pass(days=4, hours=1)
    first, last = club.saying("Daily puzzle")
    assert "puzzle 1:" in first and "puzzle 5:" in last and "The answer" not in last
    assert "The answer" in first


async def test_the_card_says_why_a_lower_rating_can_stand_higher(club):
    di, eve = club.member("di"), club.member("eve")
    for loser in (club.bo, club.bo, club.bo):
        await club.beat(club.ann, loser)
    await club.beat(club.cy, club.ann)
    for loser in (di, eve, di):
        await club.beat(club.bo, loser)
    await open_ladder(club, [club.ann, club.bo, club.cy, di, eve])
    card = card_of(club, "ladders")
    listed = [line for line in card.text.splitlines() if line.startswith("`")]
    values = [int(line.split()[-1].rstrip("?")) for line in listed]
    assert values != sorted(values, reverse=True) and "after 3 games" in card


async def test_the_card_names_no_game_that_opened_in_a_hidden_home(club):
    await set_home(club, await hidden_channel(club, club.ann, club.bo))
    await open_ladder(club, [club.ann, club.bo])
    assert under_way(club, [club.ann, club.bo]) and " vs " not in card_of(club, "ladders")


async def test_a_week_with_no_move_has_no_post(club):
    await open_ladder(club, [club.ann, club.bo])
    await club.let_pass(days=8)
    assert under_way(club, [club.ann, club.bo]) and not club.saying(WEEK)


@pytest.mark.parametrize("is_hidden", [False, True])
async def test_it_offers_a_vote_only_if_its_readers_have_one(club, is_hidden):
    await open_ladder(club, [club.ann])
    await club.beat(club.ann, club.bo)
    channel = await hidden_channel(club, club.ann) if is_hidden else club.lobby
    await club.say(club.ann, "crowd", channel, game="differo")
    await club.let_pass(days=7, seconds=60)
    [post] = club.saying(WEEK)
    assert ("Vote" in post.buttons) != is_hidden
