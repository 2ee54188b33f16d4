"""Review, advice and practice aids, and who gets them."""

import json

import pytest

import provoco_engine as engine
from provoco.features.review import actions as review_actions
from provoco.match.actions import computer
from provoco_engine.search.player import Strength, think
from provoco_engine.search.solver import threat, win_in_one
from tests.engine.test_search import late_positions
from tests.games import arranged, moves_of, shortest_game

QUIET = ["b3-e3", "d7-g7", "e3-b3", "g7-d7"] * 3
WON = moves_of(shortest_game("differo"))
NO_HELP = "People are playing"


@pytest.fixture(autouse=True)
def quick_thinking(club, monkeypatch):
    for module, budget in [(computer, "HINT"), (review_actions, "REVIEW")]:
        monkeypatch.setattr(module, budget, Strength(nodes=300))


def after(moves):
    return engine.read_record('[Game "Differo"]\n' + " ".join(moves)).position


def set_board(club, number, position):
    club.sql("UPDATE matches SET position = ? WHERE id = ?", position.text, number)
    club.sql("UPDATE moves SET position = ? WHERE match_id = ?", position.text, number)


def store_review(club, scores):
    """As the first release stored one, with another move preferred in each position."""
    notes = []
    for number, score in enumerate(scores):
        steps = after(QUIET[:number]).legal_steps()
        notes.append([number, score, next(step for step in steps if step not in QUIET)])
    club.sql("REPLACE INTO reviews VALUES (1, ?)", json.dumps(notes))


async def resigned(club, moves=QUIET[:10]):
    game = await club.start()
    await game.play(*moves)
    await game.resign(club.ann)
    return game


async def test_a_moment_can_be_tried_again(club):
    game = await resigned(club)
    store_review(club, [0, 0, 400, 400, 400, -600, -600, -600, -600, -600, -600])
    point = await club.press(club.ann, await club.press(club.ann, game.last, "Review"), "Move 5")
    assert "b3-e3 took White's chances from 88% to 5%" in point
    again = await club.press(club.ann, point, "Try it again")
    assert "Hint" in again.buttons
    assert club.sql("SELECT position FROM matches WHERE id = 2") == [(after(QUIET[:4]).text,)]


@pytest.mark.parametrize(
    ("scores", "ending", "words"),
    [
        (range(0, -550, -50), "time", "bo was ahead from move 2 on"),
        ([0, 0, 0, *[-300] * 4, *[-900] * 4], "time", "bo was ahead from move 3 on"),
        ([0] * 11, "time", "White still had chances of about 50%"),
        ([0] * 3, "resignation", "too short to judge"),
    ],
)
async def test_the_summary_says_how_the_game_was_lost(club, scores, ending, words):
    game = await resigned(club, QUIET[: len(scores) - 1])
    club.sql("UPDATE matches SET ending = ?", ending)
    store_review(club, scores)
    overview = await club.press(club.ann, game.last, "Review")
    assert words in overview and "forced" not in overview


async def imported(club, position, moves):
    text = f'[Game "Differo"] [Position "{position.text}"] {" ".join(moves)}'
    return await club.say(club.cy, "import", text=text)


async def test_a_blunder_that_loses_at_once_is_the_last_chance(club):
    position, blunder = next(
        (each, step)
        for each in late_positions(engine.start("differo"), 200, 4)
        if threat(each) and not win_in_one(each)
        if think(each, Strength(nodes=3000), 0).score > 0
        for step in each.legal_steps()
        if win_in_one(each.play(step))
    )
    viewer = await imported(club, position, [blunder, win_in_one(position.play(blunder))])
    point = await club.press(club.cy, await club.press(club.cy, viewer, "Review"), "Move 1")
    assert "the last chance" in point and "would have stopped that" in point


async def test_importing_a_running_game_gets_no_help(club):
    await (await club.start()).play(*WON[:-1])
    viewer = await imported(club, after([]), WON[:-1])
    panel = await club.press(club.cy, viewer, "Try a move")
    assert NO_HELP in await club.press(club.cy, panel, "Ask the computer")
    overview = await club.press(club.cy, await imported(club, after(WON[:-3]), WON[-3:]), "Review")
    assert NO_HELP in overview and not overview.files
    assert not {"Move 2", "Move 3"} & set(overview.buttons)


async def test_the_computer_advises_on_a_line_once_the_game_is_over(club):
    game = await club.start()
    await game.play(*WON[:-1])
    panel = await club.press(club.ann, await game.look(), "Try a move")
    assert "Ask the computer" not in panel.buttons
    assert "can't advise" in await club.press_id(club.ann, panel, "advice:t.1.0.2.")
    await game.resign(club.ann)
    panel = await club.press(club.ann, await game.look(), "Try a move")
    advised = await club.press(club.ann, panel, "Ask the computer")
    assert "has a forced win" in advised and "Black would win" in advised


async def test_a_position_in_play_gets_no_help_from_those_who_can_see_it(club):
    finished = await resigned(club, WON[:4])
    running = await club.start()
    await running.play(*WON[:3])
    overview = await club.press(club.cy, finished.last, "Review")
    assert NO_HELP in overview and not overview.files
    assert not {"Move 3", "Move 4"} & set(overview.buttons)

    async def ask(at):
        viewer = await club.say(club.cy, "board", number=1, at=at)
        panel = await club.press(club.cy, viewer, "Try a move")
        return await club.press(club.cy, panel, "Ask the computer")

    assert NO_HELP in await ask(3) and "I'd play" in await ask(4)
    club.sql("UPDATE matches SET guild_id = 1 WHERE id = 2")
    assert "I'd play" in await ask(3)


async def test_a_turned_copy_gets_no_hint_even_in_mid_move(club):
    finished = await club.start("unmergo", size=3)
    await finished.play("e5,skip", "d5,skip")
    await finished.resign(club.ann)
    await (await club.start("unmergo", size=3)).play("a1,skip", "b1,skip")
    panel = await club.press(club.ann, await finished.look(), "Try a move")
    panel = await club.pick(club.ann, panel, "c3")
    assert NO_HELP in await club.press(club.ann, panel, "Ask the computer")

    await club.say(club.cy, "practice", game="unmergo", size=3, colour="black", level=1)
    set_board(club, 3, arranged("unmergo", white="a2", black="a1", turn="black", size=3))
    assert NO_HELP in await club.press(club.cy, await club.say(club.cy, "move"), "Hint")


async def test_the_computer_waits_with_its_move_even_over_a_restart(club):
    running = await club.start()
    await running.play(*WON[:3])
    await club.say(club.ann, "practice", game="differo", colour="white")
    set_board(club, 2, after(WON[:2]))
    waiting = await club.say(club.ann, "move", move=WON[2], number=2)
    assert NO_HELP in waiting
    await club.restart()
    assert club.sql("SELECT moves_played FROM matches WHERE id = 2") == [(1,)]
    await running.play(WON[3])
    assert "Your move" in await club.press(club.ann, waiting, "Refresh")


async def test_a_first_move_that_people_have_also_played_is_answered(club):
    await (await club.start()).play("c2-c3")
    await club.say(club.ann, "practice", game="differo", colour="white")
    assert "Your move" in await club.say(club.ann, "move", move="c2-c3", number=2)


async def practising_at(club, moves, level):
    position = after(moves)
    await club.say(club.ann, "practice", game="differo", colour="white", level=level)
    white, black = (1, 0) if position.turn == "white" else (0, 1)
    club.sql(
        "UPDATE matches SET white_id = ?, black_id = ?, challenger = ?3, turn = ?3, "
        "position = ?4, opening = ?4",
        *(white, black, position.turn, position.text),
    )
    club.sql("UPDATE moves SET position = ?", position.text)
    return await club.say(club.ann, "move")


@pytest.mark.parametrize("level", [2, 3])
async def test_low_levels_warn_of_a_win_in_one_and_a_loss_can_be_taken_back(club, level):
    assert threat(after(WON[:-2])) and win_in_one(after(WON[:-1]))
    panel = await practising_at(club, WON[:-2], level)
    chosen = await club.tap(club.ann, panel, WON[-2])
    assert "threatens to win" in panel and ("can win with" in chosen) == (level == 2)
    lost = await club.confirm(club.ann, chosen)
    assert "Computer wins" in lost and not any("level" in each for each in lost.buttons)
    assert (await club.press(club.ann, lost, "Export")).files[0].filename == "differo-1.txt"
    overview = await club.press(club.ann, lost, "Review")
    assert "Take back" in lost.buttons
    panel = await club.say(club.ann, "takeback")
    assert "Your move" in panel and not club.sql("SELECT * FROM reviews")
    assert "isn't over" in await club.press(club.ann, overview, "How it ended")
    assert club.sql("SELECT status, winner, moves_played FROM matches") == [("playing", None, 0)]
    more = await club.press(club.ann, panel, "More")
    assert "Resign" in more.buttons and "Draw" not in more.buttons


async def test_a_win_offers_the_next_level_and_stands(club):
    await practising_at(club, WON[:-1], level=1)
    won = await club.say(club.ann, "move", move=WON[-1])
    assert "Take back" not in won.buttons and "is over" in await club.say(club.ann, "takeback")
    assert "level 2" in await club.press(club.ann, won, "Try level 2")


async def test_no_help_is_given_a_few_moves_ahead_in_ones_own_game(club):
    await (await club.start()).play(*WON[:8])
    record = f'[Game "Differo"] {" ".join(WON[:8])}'
    for who, is_helped in ((club.ann, False), (club.cy, True)):
        panel = await club.press(who, await club.say(who, "import", text=record), "Try a move")
        for move in WON[8:12]:
            panel = await club.tap(who, panel, move)
            answer = await club.press(who, panel, "Ask the computer")
            assert (NO_HELP not in answer) == is_helped
            panel = await club.press(who, answer, "Back") if is_helped else panel


async def test_nor_does_the_computer_play_on_from_there_after_a_restart(club):
    await club.say(club.ann, "practice", game="differo", colour="white")
    set_board(club, 1, after(WON[:8]))
    await (await club.start()).play(*WON[:8])
    assert NO_HELP in await club.say(club.ann, "move", move=WON[8], number=1)
    await club.restart()
    assert club.sql("SELECT moves_played FROM matches WHERE id = 1") == [(1,)]


async def test_the_warning_does_not_wait_for_the_queue(club, monkeypatch):
    monkeypatch.setattr("provoco.base.runtime.workers.MOST_WAITING", 0)
    await club.say(club.ann, "practice", game="differo", colour="white", level=1)
    set_board(club, 1, after(WON[:-2]))
    assert "threatens to win" in await club.say(club.ann, "move", number=1)
