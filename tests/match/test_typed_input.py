"""What the bot suggests or exports, given back to it."""

import pytest

import provoco_engine as engine
from tests.competing import propose
from tests.games import moves_of, shortest_game


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ("none", "no clock"),
        ("10+5", "10 minutes each, plus 5 seconds a move"),
        ("1 day, 30 minutes per move", "1 day 30 minutes for every move"),
        ("2d+1d max 1 week", "2 days each, plus 1 day a move, up to 7 days"),
    ],
)
async def test_a_suggested_clock_can_be_the_servers_default(club, typed, words):
    [choice] = await club.ann.autocomplete(club.lobby, "challenge", "clock", typed)
    assert choice["name"] == f"{choice['value']}: {words}"
    await club.say(club.moderator(), "admin clock", clock=choice["name"])
    await club.say(club.ann, "challenge", game="differo")
    assert f"Clock: {words}." in club.last(club.lobby)


async def test_a_tournament_takes_each_clock_that_it_suggests_and_a_start_in_words(club):
    choices = await club.ann.autocomplete(club.lobby, "tournament", "clock", "")
    assert choices
    for choice in choices:
        answer = await propose(
            club,
            club.member(choice["value"]),
            game="differo",
            clock=choice["name"],
            starts="tomorrow 8pm JST",
        )
        assert "on its way" in answer
    assert {start % 86400 for (start,) in club.sql("SELECT starts_at FROM tournaments")} == {39600}


async def test_a_game_won_on_the_board_and_then_annulled_exports_with_no_result(club):
    game, moderator = await club.start(), club.moderator()
    await game.play(*moves_of(shortest_game("differo")))
    question = await club.say(moderator, "admin annul", number=game.number)
    await club.press(moderator, question, question.buttons[0])
    text = await (await club.say(club.ann, "export", number=game.number)).files[0].read()
    assert b'[Result "*"]' in text and text.endswith(b"*\n")
    record = engine.read_record(text)
    assert record.position.outcome and record.tags["Result"] == "*"
