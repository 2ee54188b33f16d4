"""/puzzle."""

import re
from dataclasses import replace
from functools import reduce
from itertools import islice

import pytest

from provoco.base.runtime.workers import Workers
from provoco.features.puzzles.rules.ideas import idea_of, key_idea
from provoco.features.puzzles.rules.judge import judge, winning_move
from provoco.features.puzzles.rules.puzzles import Attempt, Finish, Level
from provoco.features.puzzles.screens.explanations import why_it_fails, why_it_wins
from provoco.features.puzzles.store import book
from provoco.render.scene import Scene
from provoco_engine.facts import facts_of
from provoco_engine.moves import whole_moves
from provoco_engine.search.solver import winning_moves, with_turn_skipped
from tests import puzzling
from tests.chat.test_one_persons_load import hold
from tests.exhaustive import forces_a_win
from tests.games import FUJIIS, random_game
from tests.puzzling import attempt_of, play, solve


@pytest.fixture
def small_book(monkeypatch):
    puzzling.use_small_book(monkeypatch)


@pytest.mark.parametrize("game", ["differo", "impedio", "unmergo"])
async def test_a_shipped_puzzle_is_solved_by_tapping_and_nothing_is_posted(club, game):
    panel = await club.say(club.ann, "puzzle", game=game)
    assert game.capitalize() in panel and "to play and win" in panel and panel.files
    assert "Solved at the first try" in await solve(club, club.ann, panel)
    assert club.posts(club.lobby) == []


@pytest.mark.parametrize("first", ["g3-g6", "g3-i5"])
async def test_every_winning_move_is_accepted_even_after_a_restart(small_book, club, first):
    panel = await play(club, club.ann, await club.say(club.ann, "puzzle"), first)
    assert "That keeps the win. Black moved" in panel and "win in 1 move." in panel
    await club.restart()
    last = winning_moves(attempt_of(club).position, 1)[-1]
    assert "Solved at the first try" in await play(club, club.ann, panel, last)


async def test_a_wrong_move_is_refuted_and_costs_the_first_try(small_book, club):
    panel = await play(club, club.ann, await club.say(club.ann, "puzzle"), puzzling.wrong(club))
    assert "Not quite" in panel and "Black moved" in panel
    panel = await solve(club, club.ann, await club.press(club.ann, panel, "Try again"))
    assert "Solved:" in panel and "first try" not in panel


async def test_a_hint_comes_before_the_solution_which_ends_the_attempt(small_book, club):
    fresh = await club.say(club.ann, "puzzle")
    assert "Solution" not in fresh.buttons
    panel = await club.press(club.ann, fresh, "Hint")
    assert "g3" in panel and "i5" not in panel
    panel = await club.press(club.ann, panel, "Solution")
    assert "g3-i5" in panel and "Also winning: g3-g6" in panel
    assert "Black moved h7 to g6" in await club.press(club.ann, panel, "Next")
    assert "Solution:" in club.answer(await club.use_id(club.ann, "confirm:z.1.0.0.g3-i5"))
    assert "no longer here" in club.answer(await club.use_id(club.bo, "puzzle-solution:1:1"))


async def test_a_second_confirm_plays_nothing_more(small_book, club):
    await play(club, club.ann, await club.say(club.ann, "puzzle"), "g3-i5")
    again = club.answer(await club.use_id(club.ann, "confirm:z.1.0.0.g3-i5"))
    assert "win in 1 move." in again and len(attempt_of(club).moves) == 2


async def test_why_not_explains_and_leads_back(small_book, club):
    panel = await club.press(club.ann, await club.say(club.ann, "puzzle"), "Why not…?")
    panel = await club.pick(club.ann, panel, "g3")
    point = panel.points[0]
    panel = await club.pick(club.ann, panel, point)
    assert point in panel or "g3" in panel
    assert "Pick where g3 goes" in await club.press(club.ann, panel, "Carry on")


async def test_puzzles_follow_the_level(small_book, club):
    for _ in range(4):
        panel = await solve(club, club.ann, await club.say(club.ann, "puzzle"))
    assert "up to level 3 of 5" in panel
    for grade in (3, 3, 2, 2, 1):
        club.sql("DELETE FROM puzzles_seen")  # so that every grade is on offer
        panel = await club.say(club.ann, "puzzle")
        assert f"Grade {grade}" in panel
        await club.press(club.ann, await club.press(club.ann, panel, "Hint"), "Solution")


async def test_none_repeats_until_all_are_seen(small_book, club):
    panel = await club.say(club.ann, "puzzle")
    for _ in range(2):
        seen = []
        for _ in range(6):
            seen.append(attempt_of(club).puzzle.id)
            panel = await club.press(club.ann, panel, "Skip puzzle")
        assert sorted(seen) == sorted(book.of_game("differo"))


async def test_a_position_that_people_are_playing_gets_no_help(small_book, club):
    await club.say(club.ann, "puzzle")
    await club.start()
    club.sql("UPDATE matches SET position = ?", attempt_of(club).position.text)
    for control in (
        "puzzle-hint:z.1.0.0.",
        "puzzle-solution:1:1",
        "confirm:z.1.0.0.g3-i5",
        "puzzle:",
    ):
        assert "computer stays out" in club.answer(await club.use_id(club.ann, control))
    assert club.sql("SELECT DISTINCT moves, hinted, finish FROM puzzle_attempts") == [("", 0, None)]


async def test_a_later_move_that_throws_the_win_away_is_wrong(small_book, club):
    panel = await play(club, club.ann, await club.say(club.ann, "puzzle"), "g3-i5")
    position = attempt_of(club).position
    slow = next(each for each in whole_moves(position) if not each.after.outcome)
    assert "Not quite" in await play(club, club.ann, panel, slow.text)
    assert attempt_of(club).position == position


@pytest.mark.parametrize("game", ["differo", "impedio"])
def test_the_reply_is_a_defence_that_lasts_as_long_as_any(game):
    longer = (each for each in book.of_game(game).values() if each.win_in == 3)
    puzzle = min(longer, key=lambda each: each.grade)
    side, first = puzzle.position.turn, puzzle.answers[0]
    verdict = judge(Attempt(0, 0, puzzle), first)
    replies = whole_moves(puzzle.after([first]))
    assert any(forces_a_win(each.after, side, 1) for each in replies), "A weaker one must exist."
    assert verdict.wins and not forces_a_win(puzzle.after(verdict.moves), side, 1)


async def test_a_hint_follows_the_solver_off_the_stored_line(small_book, club):
    await play(club, club.ann, await club.say(club.ann, "puzzle"), "g3-g6")
    attempt = attempt_of(club)
    off_the_line = replace(attempt, puzzle=replace(attempt.puzzle, solution=["g3-i5", "", "b2-c2"]))
    assert attempt.position.play(winning_move(off_the_line)).outcome.winner == "white"


def test_a_forced_pass_uses_up_no_move():
    puzzle = replace(next(iter(book.of_game("impedio").values())), win_in=3)
    assert Attempt(0, 0, puzzle, moves=("a1-a2", "b1-b2", "pass", "b2-b3")).moves_left == 2


async def test_a_hint_costs_the_first_try_and_lowers_the_level(small_book, club):
    await solve(club, club.ann, await club.say(club.ann, "puzzle"))
    hinted = await club.press(club.ann, await club.say(club.ann, "puzzle"), "Hint")
    assert "first try" not in await solve(club, club.ann, hinted)
    assert club.sql("SELECT level, progress FROM puzzle_levels") == [(1, 0.25)]


async def test_two_confirms_that_are_judged_together_play_one_move(small_book, club, monkeypatch):
    panel = await club.tap(club.ann, await club.say(club.ann, "puzzle"), "g3-i5")
    release = hold(club, monkeypatch, Workers, "run")
    both = [await club.ann.click(panel.message, label="Confirm") for _ in range(2)]
    await release()
    assert all("That keeps the win" in club.answer(each) for each in both)
    assert len(attempt_of(club).moves) == 2


async def test_a_puzzle_that_is_put_aside_comes_back_until_it_is_skipped(small_book, club):
    await play(club, club.ann, await club.say(club.ann, "puzzle"), "g3-i5")
    await club.restart()
    panel = await club.say(club.ann, "puzzle")
    assert "win in 1 move" in panel
    page = await club.press(club.ann, await club.press(club.ann, panel, "How to play"), "Next")
    assert "win in 1 move" in await club.press(club.ann, page, "Back to the puzzle")
    for _ in range(2):
        assert "win in 2 moves" in club.answer(await club.use_id(club.ann, "skip-puzzle:1"))
    assert club.sql("SELECT id FROM puzzle_attempts") == [(1,), (2,)]
    assert club.sql("SELECT * FROM puzzle_levels") == []


async def test_a_finished_puzzle_can_be_explored_at_any_length(small_book, club):
    await club.choose_setting(club.ann, "Tapped moves: play at once")
    await club.say(club.ann, "puzzle")
    assert (
        "Trying"
        not in club.answer(await club.use_id(club.ann, "try:x.1.0.0.")).files[0].description
    )
    panel = club.answer(await club.use_id(club.ann, "puzzle-solution:1:1"))
    panel = await club.press(club.ann, panel, "Try a move")
    moves = [move for move, _ in random_game(attempt_of(club).puzzle.position, seed=3, limit=14)]
    for move in moves:
        panel = await club.tap(club.ann, panel, move)
    assert len(moves) == 14 and f"`14.` {moves[-1]}" in panel
    panel = await club.press(club.ann, panel, "Back")
    assert "`14.`" not in panel and "Solution:" in await club.press(club.ann, panel, "Stop trying")


@pytest.mark.parametrize(
    ("results", "grade"),
    [("ff", 2), ("ffs", 2), ("ffsss", 2), ("ffssss", 1), ("ffg", 2), ("ffgg", 1), ("gggff", 2)],
)
def test_a_level_moves_as_the_manual_says(results, grade):
    flawless = Attempt(0, 0, None, finish=Finish.SOLVED)
    kinds = {
        "f": flawless,
        "s": replace(flawless, slipped=True),
        "g": replace(flawless, finish=Finish.GAVE_UP),
    }
    assert reduce(Level.after, map(kinds.get, results), Level()).grade == grade


async def test_a_solution_gives_the_threat_the_defence_and_the_end(small_book, club):
    solved = await solve(club, club.ann, await club.say(club.ann, "puzzle"))
    await club.say(club.ann, "puzzle")
    for panel in (solved, club.answer(await club.use_id(club.ann, "puzzle-solution:2:1"))):
        assert "The key is **g3-i5**. It threatens to win at once with g7-g9 or i7-i9." in panel
        assert (
            "Black's h7-g6 stops g7-g9 for now, but not i7-i9. The solution goes on with g8-g9."
            in panel
        )
        assert "The game ends after g8-g9: White reached the far row at g9." in panel


@pytest.mark.parametrize("game", ["differo", "impedio"])
def test_every_threat_that_is_told_of_is_real_and_stops_a_wrong_try(game):
    short = (each for each in book.of_game(game).values() if each.win_in == 2)
    told = 0
    for puzzle in islice(short, 3):
        attempt, side = Attempt(0, 0, puzzle), puzzle.position.turn
        for move in islice(whole_moves(puzzle.position), 25):
            verdict = judge(attempt, move.text)
            threat = idea_of(puzzle.position, verdict.moves, 2).threat
            for each in threat.moves if threat else ():
                told += 1
                assert with_turn_skipped(move.after).play(each).outcome.winner is side
                after = puzzle.after(verdict.moves)
                still = each in after.legal_steps() and after.play(each).outcome
                assert bool(still) == (each not in threat.stopped)
                assert verdict.wins or each in threat.stopped
    assert told


def explained(name, move=None):
    puzzle = next(each for each in book.of_game("differo").values() if each.id == name)
    line = judge(Attempt(0, 0, puzzle), move).moves if move else puzzle.solution
    idea = idea_of(puzzle.position, line, puzzle.win_in)
    return (why_it_fails(idea, puzzle.win_in) if move else why_it_wins(idea)).say()


def test_a_reply_that_wins_or_threatens_is_not_told_as_a_mere_defence():
    assert "stops" not in explained("6239ef2a", "d6-g6")
    assert "threatens to win at once with a2-a1" in explained("d9a6c43f", "e2-c2")


def test_a_solution_whose_defence_ignores_the_threat_says_why_no_other_would_do():
    parried = 0
    for puzzle in islice(book.of_game("differo").values(), 60):
        idea = idea_of(puzzle.position, puzzle.solution, puzzle.win_in)
        if idea.parry and puzzle.win_in == 2:
            parried += 1
            key, (parry, win) = puzzle.solution[0], idea.parry
            assert puzzle.after([key, parry, win]).outcome.winner is puzzle.position.turn
            assert f"{parry} would, but it loses to {win}." in why_it_wins(idea).say()
    assert parried


async def test_a_wrong_try_in_an_ending_is_played_out(club):
    panel = await club.say(club.ann, "puzzle", game="unmergo")
    panel = await play(club, club.ann, panel, puzzling.wrong(club))
    assert "Not quite" in panel and "game would end" in panel and "group" in panel


@pytest.mark.parametrize("game", ["differo", "impedio"])  # Unmergo's are all endings.
def test_a_win_in_one_says_why_it_works_and_a_wrong_try_why_it_does_not(game):
    easiest = [each for each in book.of_game(game).values() if each.win_in == 1][:8]
    for puzzle in easiest:
        position, solution = puzzle.position, puzzle.solution
        key, end = str(why_it_wins(key_idea(puzzle, solution))).splitlines()
        assert "cuts" not in key and ("joined sides" in end or "went exactly" in key), key
        wrong = next(each.text for each in whole_moves(position) if each.text not in puzzle.answers)
        verdict = judge(Attempt(0, 0, puzzle), wrong)
        why = str(why_it_fails(idea_of(position, verdict.moves, 1), 1))
        assert re.search("short of the far row|touches|can still place|would end", why), why
    assert easiest


@pytest.mark.parametrize("game", FUJIIS)
def test_what_is_said_for_a_key_move_is_false_of_every_wrong_one(game):
    told = 0
    for puzzle in sorted(book.of_game(game).values(), key=lambda each: each.grade)[:40]:
        if point := key_idea(puzzle, puzzle.solution).point:
            told += 1
            assert point in facts_of(puzzle.position, puzzle.solution[0])
            for move in whole_moves(puzzle.position):
                alike = [
                    each
                    for each in facts_of(puzzle.position, move.text)
                    if each.kind is point.kind and each.favours is point.favours
                ]
                is_so = any(each.words == point.words or each.weight for each in alike)
                assert move.text in puzzle.answers or not is_so, (puzzle.id, move.text)
    assert told


async def test_a_wrong_try_shows_the_board_that_its_reply_leaves(club):
    panel = await club.say(club.ann, "puzzle", game="unmergo")
    attempt, move = puzzling.attempt_of(club), puzzling.wrong(club)
    shown = Scene(attempt.puzzle.after(judge(attempt, move).moves[:2])).in_words()
    [picture] = (await play(club, club.ann, panel, move)).files
    assert picture.description.split() == str(shown).split()


async def test_a_change_of_level_is_announced_once(small_book, club):
    ends = [await solve(club, club.ann, await club.say(club.ann, "puzzle")) for _ in range(3)]
    assert sum("You're up to level 2" in each for each in ends) == 1
    for _ in range(3):
        panel = await club.press(club.ann, await club.say(club.ann, "puzzle"), "Hint")
        ends.append(await club.press(club.ann, panel, "Solution"))
    assert any("will be easier, at level 1" in each for each in ends)
