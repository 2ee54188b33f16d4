"""The default clock, its reminders, and the vacation that starts by itself."""

import pytest

from tests.competing import OPENING


@pytest.fixture
async def game(club):
    """ann is to move."""
    game = await club.start()
    await game.play(*OPENING)
    return game


def pings_since(game, earlier, name="ann"):
    return [post for post in game.posts[earlier:] if name in post.pinged]


async def test_a_silent_player_is_reminded_twice_gets_one_week_and_then_loses(club, game):
    assert "7 days each, plus 4 days a move, up to 7 days" in game.posts[0]
    earlier = len(game.posts)
    await club.let_pass(days=3, seconds=5)
    assert "left to move" in game.last and "/vacation" in game.last
    await club.let_pass(days=4)
    assert "your next move" in game.last and "/settings" in game.last
    await club.restart()
    await club.let_pass(days=6, hours=23, seconds=600)
    assert "your vacation is over" in game.last and "ann's" not in game.last
    await club.let_pass(hours=2)
    assert "ann ran out of time" in game.last and len(pings_since(game, earlier)) == 5
    assert "23 days" in await club.say(club.ann, "vacation")


async def test_a_move_ends_it_in_every_game_and_gives_back_the_rest(club, game):
    other = await club.start(white=club.cy, black=club.ann)
    await other.play(*OPENING)
    await club.let_pass(days=2)
    await other.play("b2-b5")
    await club.let_pass(days=7)
    assert "on vacation" in await other.look()
    assert "Wait for their move" not in await club.say(club.ann, "move", game.channel, move="a1-a9")
    assert "on vacation" in await other.look()
    answer = await club.say(club.ann, "move", game.channel, move="b2-b5")
    assert "vacation is over" in answer and "on vacation" not in game.last
    assert "on vacation" not in await other.look()
    assert "27 days 23 hours" in await club.say(club.ann, "vacation")


async def test_moving_elsewhere_is_no_way_to_stall_a_game(club, game):
    other = await club.start(black=club.cy)
    await club.let_pass(days=8)
    answer = await club.say(club.ann, "move", other.channel, move="b3-e3")
    assert "Your time in [Differo #1]" in answer
    other.moves_played = 1
    for moves in (["d7-g7", "e3-b3"], ["g7-d7", "b3-e3"]):
        await club.let_pass(days=1)
        await other.play(*moves)
    assert "ann ran out of time" in game.last and len(game.saying("vacation has started")) == 2


async def test_it_can_be_made_to_last(club, game):
    await club.let_pass(days=8)
    panel = await club.say(club.ann, "vacation")
    await club.press(club.ann, panel, "Stay away until I end it")
    await club.let_pass(days=20)
    assert "still on vacation" in await club.say(club.ann, "move", game.channel, move="b2-b5")


async def test_someone_who_has_not_played_lately_gets_none(club):
    game = await club.start(clock="20 days")
    await game.play(*OPENING)
    await club.let_pass(days=20, hours=1)
    assert "ann ran out of time" in game.last and not game.saying("vacation has started")


async def test_a_slow_opponent_cannot_take_it_away(club, game):
    await game.play("b2-b5")
    await club.let_pass(days=13)
    await game.play("g8-g7")
    await club.let_pass(days=8)
    assert "vacation has started" in game.last and game.last.pinged == {"ann"}


async def test_it_can_be_turned_off(club, game):
    await club.never_on_vacation()
    await club.let_pass(days=7, hours=1)
    assert "ann ran out of time" in game.last


async def test_gifts_renew_the_last_reminder_once_a_turn(club, game):
    await club.never_on_vacation()
    await club.let_pass(days=6, hours=20)
    for _ in range(3):
        await club.use_id(club.bo, f"give-time:{game.number}")
        await club.let_pass(days=1)
    assert len(game.saying("left to move")) == 3
