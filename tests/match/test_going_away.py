"""The default clock, its reminders, and vacations."""

import re

import pytest

from tests.club import DAY
from tests.competing import OPENING

AUTOMATIC = "Vacation: by itself before a loss on time, until I end it"


@pytest.fixture
async def game(club):
    """ann is to move."""
    game = await club.start()
    await game.play(*OPENING)
    return game


async def end_vacation(club, who):
    await club.press(who, await club.say(who, "vacation"), "End vacation")


async def test_a_silent_player_loses_at_the_time_that_the_board_gave(club, game):
    assert "14 days each, plus 5 days a move, up to 14 days" in game.posts[0]
    deadline = int(re.search(r"must move by <t:(\d+):f>", game.last.text)[1])
    assert deadline == club.env.now().timestamp() + 14 * DAY
    earlier = len(game.posts)
    await club.let_pass(days=3, seconds=5)
    assert "left to move" in game.last and "/vacation" in game.last
    await club.restart()
    await club.let_pass(seconds=deadline - club.env.now().timestamp() - 1)
    assert "ran out of time" not in await game.look()
    await club.let_pass(seconds=100)
    assert "ann ran out of time" in game.last
    assert [post.pinged >= {"ann"} for post in game.posts[earlier:]] == [True] * 3
    assert "30 days" in await club.say(club.ann, "vacation")


async def test_a_newcomer_back_on_the_thirteenth_day_moves_in_all_their_games(club):
    games = [await club.start(black=each) for each in (club.bo, club.cy, club.member("di"))]
    await club.let_pass(days=13)
    for game in games:
        await club.let_pass(hours=6)
        await game.play("c2-c3")
    assert not club.sql("SELECT * FROM vacations")


async def test_one_that_was_asked_for_starts_with_the_last_reminder_and_leaves_time(club, game):
    await club.choose_setting(club.ann, AUTOMATIC)
    await club.let_pass(days=11)
    assert "on vacation" not in await game.look()
    await club.let_pass(days=9)
    assert "vacation has started" in game.last and len(game.saying("left to move")) == 1
    await end_vacation(club, club.ann)
    await club.let_pass(days=2, hours=12)
    await game.play("b2-b5")
    assert "on vacation" not in game.last


async def test_a_reminder_of_another_game_does_not_use_up_the_one_that_starts_it(club, game):
    await club.choose_setting(club.ann, AUTOMATIC)
    await club.let_pass(days=8, hours=4, seconds=1800)
    other = await club.start(black=club.cy)
    await club.let_pass(days=7)
    assert other.saying("left to move") and "vacation has started" in game.last


async def test_asking_for_one_after_the_last_reminder_still_saves_the_game(club, game):
    await club.let_pass(days=12)
    await club.choose_setting(club.ann, AUTOMATIC)
    await club.let_pass(days=3)
    assert "vacation has started" in game.last


async def test_ending_one_that_started_by_itself_takes_one_press_however_many_games_wait(club):
    await club.choose_setting(club.ann, AUTOMATIC)
    for each in (club.bo, club.cy, club.member("di")):
        await club.start(black=each)
    await club.let_pass(days=15)
    await end_vacation(club, club.ann)
    await club.let_pass(days=1)
    assert "Start vacation" in (await club.say(club.ann, "vacation")).buttons


async def test_resigning_on_vacation_says_that_the_days_still_run(club, game):
    await club.press(club.ann, await club.say(club.ann, "vacation"), "Start vacation")
    assert "still on vacation" in await game.resign(club.ann)


async def test_gifts_renew_the_last_reminder_once_a_turn(club, game):
    await club.let_pass(days=13, hours=20)
    for _ in range(3):
        await club.use_id(club.bo, f"give-time:{game.number}")
        await club.let_pass(days=1)
    assert len(game.saying("left to move")) == 3


@pytest.mark.parametrize("pings", ["in the game's thread", "by DM"])
async def test_only_the_newest_board_counts_down(club, game, pings):
    await club.choose_setting(club.ann, f"Turn pings: {pings}")
    await club.start(black=club.cy)
    await club.let_pass(days=3, seconds=5)
    await club.use_id(club.bo, f"give-time:{game.number}")
    await club.press(club.ann, await club.say(club.ann, "vacation"), "Start vacation")
    await end_vacation(club, club.ann)
    await club.let_pass(hours=1)
    await game.play("b2-b5", "g8-g7")
    *older, board = game.posts
    older += club.dms(club.ann) if pings == "by DM" else []
    assert ":R>" in board and len([each for each in older if "When I sent this" in each]) >= 3
    assert not [each for each in older if ":R>" in each or "must move by" in each]
