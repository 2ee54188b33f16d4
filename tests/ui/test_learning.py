import pytest

from provoco.ui.panels.lessons import designer, lesson
from provoco_engine.games import GAMES
from provoco_engine.moves import whole_moves


@pytest.mark.parametrize("name", GAMES)
async def test_a_lesson_is_read_to_its_end_and_its_exercises_are_judged(club, name):
    page = await club.press(club.cy, await club.challenge(name), "How to play")
    exercises = 0
    for expected in lesson(name):
        assert str(expected.title) in page and designer(name) in page
        if exercise := expected.exercise:
            exercises += 1
            moves = [move.text for move in whole_moves(exercise.position)]
            wrong = [move for move in moves if not exercise.is_solved_by(move)]
            assert len(moves) / 2 < len(wrong) < len(moves)
            page = await club.tap(club.cy, page, wrong[0])
            assert "Not quite" in page
            page = await club.press(club.cy, page, "Try again")
            page = await club.tap(club.cy, page, exercise.answer().text)
            assert "That's it" in page
        if "Next" in page.buttons:
            page = await club.press(club.cy, page, "Next")
    assert exercises in (2, 3) and "Ready for a game" in page


async def test_help_leads_to_the_rules(club):
    page = await club.press(club.cy, await club.say(club.cy, "help"), "Learn Impedio")
    assert "Impedio is by Kashio Fujii" in page
    assert page.text == (await club.say(club.cy, "rules", game="impedio")).text
