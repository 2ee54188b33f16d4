"""Doing something twice does it once, and the second answer says what the first did."""

import pytest

pytestmark = pytest.mark.usefixtures("real_threads")

PLAYED = "already played that"


async def use(club, who, custom_id, value=None):
    return club.answer(await club.use_id(who, custom_id, value))


@pytest.fixture
async def game(club):
    game = await club.start()
    await game.play("c2-c3", "f6-f5")
    return game


@pytest.mark.parametrize(
    "custom_id", ["confirm:m.1.3.2.b2-b5", "confirm-next:m.1.3.2.b2-b5", "step:m.1.3.2.b2-:b2-b5"]
)
async def test_a_tapped_move(club, game, custom_id):
    await club.choose_setting(club.ann, "Tapped moves: play at once")
    assert "Played" in await use(club, club.ann, custom_id)
    again = await use(club, club.ann, custom_id)
    assert PLAYED in again and "Move 3: White moved b2 to b5" in again
    assert "wasn't played" in await use(club, club.ann, "confirm:m.1.3.2.b3-b6")
    assert "wasn't played" not in await use(club, club.ann, "back:m.1.3.2.b2-b5")
    assert club.sql("SELECT moves_played FROM matches") == [(3,)]


async def test_a_typed_move(club, game):
    both = await club.race(*(club.ann.slash(game.channel, "move", move="b2-b5") for _ in range(2)))
    assert sorted(PLAYED in each for each in both) == [False, True]
    assert PLAYED in await club.say(club.ann, "move", game.channel, move="B2 B5")
    assert "bo's turn" in await club.say(club.ann, "move", game.channel, move="b3-b6")
    assert "not playing" in await club.say(club.cy, "move", game.channel, move="b2-b5")
    await club.say(club.bo, "move", game.channel, move="g8-g7")
    assert PLAYED in await club.say(club.ann, "move", game.channel, move="b2-b5")
    assert club.sql("SELECT moves_played FROM matches") == [(4,)]


async def test_the_buttons_of_a_challenge(club):
    for number, (who, action, words) in enumerate(
        [
            (club.bo, "accept", "already started, and you play Black"),
            (club.bo, "decline", "already declined"),
            (club.ann, "withdraw", "already withdrawn"),
        ],
        1,
    ):
        card = await club.challenge()
        await club.use_id(who, f"{action}:{number}", on=card)
        assert words in await use(club, who, f"{action}:{number}")
    assert "Someone else has accepted" in await use(club, club.cy, "accept:1")


async def test_resigning_and_a_rematch(club, game):
    await use(club, club.ann, "resign-now:1:3")
    assert "already over. bo wins: ann resigned" in await use(club, club.ann, "resign-now:1:3")
    for who in (club.ann, club.bo):
        await use(club, who, "rematch:1")
    for who in (club.ann, club.bo):
        assert "already started, as game #2" in await use(club, who, "rematch:1")
    assert club.sql("SELECT count(*) FROM matches") == [(2,)]


async def test_answering_offers(club, game):
    await use(club, club.ann, "takeback:1")
    await use(club, club.bo, "refuse:1:1")
    assert "already declined" in await use(club, club.bo, "refuse:1:1")
    await use(club, club.ann, "draw-now:1:0")
    assert "already asked" in await use(club, club.ann, "draw-now:1:0")
    await use(club, club.bo, "draw-now:1:1")
    for custom_id in ("agree:1:2", "draw:1", "draw-now:1:1"):
        assert "already over. Draw: both players agreed" in await use(club, club.bo, custom_id)
