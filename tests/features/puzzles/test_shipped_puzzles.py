import random
from collections import Counter

import pytest

from provoco_assets import puzzles
from provoco_engine.moves import whole_moves
from provoco_engine.symmetry import copies
from tests.exhaustive import forces_a_win
from tests.games import arranged
from tools.mine_puzzles import ENDINGS, mine, position_of
from tools.prove_puzzles import faults

each_game = pytest.mark.parametrize("game", ["differo", "impedio", "unmergo"])  # Others need none.


@each_game
def test_there_are_many_and_no_two_are_alike(game):
    shapes = {min(copies(position_of(game, puzzle))) for puzzle in puzzles(game)}
    assert len(shapes) == len({puzzle["id"] for puzzle in puzzles(game)}) == len(puzzles(game))
    grades = Counter(puzzle["grade"] for puzzle in puzzles(game))
    assert grades.keys() == {1, 2, 3, 4, 5} and min(grades.values()) >= 60
    lengths = Counter(puzzle["win_in"] for puzzle in puzzles(game))
    if game in ENDINGS:
        assert lengths.keys() == {None}
        sizes = Counter(puzzle["options"]["size"] for puzzle in puzzles(game))
        assert len(sizes) >= 3 and sizes.most_common()[0][0] == 5
    else:
        assert min(lengths[1], lengths[2], lengths[3]) >= 50
        assert {puzzle["win_in"] for puzzle in puzzles(game) if puzzle["grade"] == 1} == {1}


@each_game
def test_most_moves_fail_in_every_one(game):
    for puzzle in puzzles(game):
        moves = {move.text for move in whole_moves(position_of(game, puzzle))}
        assert moves >= set(puzzle["answers"]) >= {puzzle["solution"][0]}
        assert len(puzzle["answers"]) <= len(moves) / 5


@each_game
def test_a_sample_is_proven_again(game):
    for puzzle in random.Random(game).sample(puzzles(game), 8):
        assert list(faults(game, puzzle)) == [], puzzle["id"]


@each_game
def test_an_easy_one_agrees_with_exhaustive_search(game):
    puzzle = min(puzzles(game), key=lambda each: (len(each["solution"]) < 3, each["grade"]))
    position, left = position_of(game, puzzle), puzzle["win_in"] and puzzle["win_in"] - 1
    assert puzzle["answers"] == [
        move.text for move in whole_moves(position) if forces_a_win(move.after, position.turn, left)
    ]


@each_game
def test_a_seed_gives_its_puzzle_again(game):
    first = next(each for each in puzzles(game) if "seed" in each)
    assert mine(game, first["seed"]) == first


def test_a_faulty_puzzle_is_caught():
    good = next(each for each in puzzles("differo") if each["win_in"] == 2)
    steps = position_of("differo", good).legal_steps()
    wrong = next(step for step in steps if step not in good["answers"])
    walkover = arranged("differo", "e7 e3 h8 c2", "b5 c6 f4 i5")
    for change, fault in [
        ({"answers": good["answers"][1:]}, "it rejects"),
        ({"answers": [*good["answers"], wrong]}, "it accepts"),
        ({"win_in": 3}, "quicker"),
        ({"solution": good["solution"][:-1]}, "solution"),
        ({"position": walkover.text}, "too many"),
    ]:
        assert fault in " ".join(faults("differo", good | change))
