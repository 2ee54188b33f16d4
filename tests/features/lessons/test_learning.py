import pytest

from provoco.features.lessons.rules import Aim
from provoco.features.lessons.screens import lesson
from provoco_assets import designer
from provoco_engine.games import GAMES
from provoco_engine.moves import must_pass, short, whole_moves
from provoco_engine.values import Shape
from tests.club import Seen
from tests.exhaustive import forces_a_win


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


EXERCISES = [(name, page) for name in GAMES for page in lesson(name) if page.exercise]
each_exercise = pytest.mark.parametrize(
    ("name", "page"),
    EXERCISES,
    ids=[f"{name}-{lesson(name).index(page)}" for name, page in EXERCISES],
)


@each_exercise
def test_an_exercise_accepts_the_moves_that_work_and_no_others(name, page):
    exercise, side = page.exercise, page.exercise.position.turn
    # A game that ends by passes can be won early, so "at once" would reject moves that win.
    assert (exercise.aim is Aim.ENDING) == (name == "unmergo")
    for move in whole_moves(exercise.position):
        if exercise.aim is Aim.DEFEND:
            works = not forces_a_win(move.after, side.other, 1)
        else:
            works = forces_a_win(move.after, side, 0 if exercise.aim is Aim.WIN else None)
        assert exercise.is_solved_by(move.text) == works, move.text


@each_exercise
async def test_a_wrong_answer_is_shown_its_reply(club, name, page):
    exercise = page.exercise
    wrong = min(
        (move for move in whole_moves(exercise.position) if not exercise.is_solved_by(move.text)),
        key=lambda move: must_pass(move.after),
    )
    opened = await open_page(club, f"rules:{name}:{lesson(name).index(page)}")
    seen = await club.tap(club.cy, opened, wrong.text)
    [reply] = [
        move
        for move in whole_moves(wrong.after)
        if (" passes." if move.text == "pass" else f" {short(move.text)}.") in seen
    ]
    if exercise.aim is not Aim.WIN:
        left = 0 if exercise.aim is Aim.DEFEND else None
        assert forces_a_win(reply.after, wrong.after.turn, left)
    assert ("end like this" in seen) == (exercise.aim is Aim.ENDING)


def test_unmergo_s_exercises_are_won_by_merging():
    def black_groups(position):
        board = position.variant.board
        black = [point for point, piece in position.pieces.items() if piece.side == "black"]
        return len(board.groups(board.mask(black)))

    for exercise in (page.exercise for page in lesson("unmergo") if page.exercise):
        for answer in exercise.answers:
            assert black_groups(exercise.position.play(answer)) < black_groups(exercise.position)


@pytest.mark.parametrize("name", ["differo", "impedio"])
def test_two_threats_can_t_both_be_stopped(name):
    position = diagram(name, "two threats at once").position
    assert position.turn == "black" and forces_a_win(position, position.turn.other, 1)


async def open_page(club, custom_id, value=None):
    return Seen(club, (await club.use_id(club.cy, custom_id, value)).response.message)


@pytest.mark.parametrize("name", GAMES)
async def test_the_house_rules_come_last(club, name):
    page = await open_page(club, f"rules:{name}:99")
    assert "house rules" in page and "Next" not in page.buttons
    assert "your turn" in await club.press(club.cy, page, "Previous")


async def finish_a_lesson(club):
    return await club.press(club.cy, await open_page(club, "rules:impedio:6"), "Show me")


async def test_a_lesson_leads_to_a_puzzle(club):
    page = await club.press(club.cy, await finish_a_lesson(club), "Solve a puzzle")
    assert "Impedio" in page and "puzzle" in page.text.lower() and page.files


async def test_a_lesson_leads_to_practice(club):
    await club.press(club.cy, await finish_a_lesson(club), "Play the computer")
    assert club.sql("SELECT game, level FROM matches") == [("impedio", 1)]


async def test_a_lesson_leads_to_one_challenge_however_often_it_is_pressed(club):
    page = await club.press(club.cy, await finish_a_lesson(club), "Challenge anyone here")
    assert "is out" in page
    await club.press(club.cy, await finish_a_lesson(club), "Challenge anyone here")
    assert club.sql("SELECT game, status FROM matches") == [("impedio", "challenge")]


async def test_an_exercise_has_line_counts_and_why_not_as_a_game_does(club):
    page = await open_page(club, "rules:differo:5")
    plain = await page.files[0].read()
    page = await club.press(club.cy, page, "Line counts")
    assert await page.files[0].read() != plain
    page = await club.pick(club.cy, await club.press(club.cy, page, "Why not…?"), "e7")
    page = await club.pick(club.cy, page, "e8")
    assert "so e7 moves exactly 2" in page
    page = await club.press(club.cy, page, "Carry on")
    assert "where e7 goes" in page and "Hide counts" in page.buttons
    assert "That's it" in await club.pick(club.cy, page, "e9")


def diagram(name, title):
    return next(page.scene for page in lesson(name) if str(page.title) == title)


def test_the_diagrams_show_what_their_pages_say():
    counts = [each for each in diagram("differo", "three lines").marks if each.shape is Shape.COUNT]
    assert len(counts) == 3 and all("e5" in each.points for each in counts)
    assert diagram("impedio", "winning with three sides").position.outcome.reason == "three sides"
    for name, ends in (("differo", {"e9", "h9", "i9"}), ("impedio", {"d5", "e5"})):
        assert {each.points[-1] for each in diagram(name, "two threats at once").marks} == ends

    outcome = diagram("unmergo", "the end").position.outcome
    sizes = [(each.side, each.number) for each in outcome.marks if each.shape is Shape.NUMBER]
    assert sizes == [*zip(["white"] * 3 + ["black"] * 3, [4, 3, 2, 7, 1, 1], strict=True)]
    assert "White wins the tie-break with the smaller largest group (size 4 against 7)" in str(
        outcome.why
    )
