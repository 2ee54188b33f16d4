"""The compiled core, held to Python's rules, evaluations and search."""

import ctypes
import math
import os
import random
from pathlib import Path

import pytest

import provoco_engine as engine
from provoco_engine.evaluation import Evaluation
from provoco_engine.game import Setup
from provoco_engine.games import GAMES
from provoco_engine.search import core
from provoco_engine.search.alphabeta import PythonTree
from provoco_engine.search.deepening import best_step
from tests.games import OPENINGS, label, ludii_games, perft, random_game

# `make check-core` builds one with the sanitizers, and then no test may be skipped.
if sanitized := os.environ.get("SANITIZED_CORE"):
    core.LIBRARY = Path(sanitized)
pytestmark = pytest.mark.skipif(not (sanitized or core.library()), reason="No compiler built it.")
each_variant = pytest.mark.parametrize("opening", OPENINGS, ids=label)


def new_tree(variant, evaluation=None, nodes=0):
    return core.CoreTree(core.core_for(variant, evaluation or variant.evaluation), nodes)


def assert_agrees(tree, position, evaluation):
    tree.begin(position.state, 0, 0)
    points = (ctypes.c_int * 1000)()
    count = tree.calls.tree_steps(tree.address, points)
    expected = [point for step in position.legal_steps() for point in (step.start, step.end)]
    assert points[: 2 * count] == expected, position
    assert tree.calls.tree_evaluate(tree.address) == evaluation.score(position.state), position
    if outcome := position.outcome:
        assert [*engine.Side, None][tree.calls.tree_winner(tree.address)] is outcome.winner


def assert_steps_alike(tree, position, step, evaluation):
    """The tree stands at this position, and plays the step for itself."""
    after = position.play(step)
    sign = 1 if after.turn is position.turn else -1
    assert tree.score(step, 0, 0, 0) == sign * evaluation.score(after.state), (position, step)
    return after


def scattered(opening, rng):
    """Pieces anywhere, as many as the game allows."""
    board = opening.variant.board
    free, pieces = rng.sample(list(board.index), len(board.index)), {}
    for side in engine.Side:
        usual = sum(each.height for each in opening.pieces.values() if each.side is side)
        left = rng.randint(1, usual or len(board.index) // 2)
        has_piles = any(each.height > 1 for each in opening.pieces.values())
        while left:
            height = rng.randint(1, rng.choice([1, 2, left])) if has_piles else 1
            pieces[free.pop()] = engine.Piece(side, min(height, left))
            left -= min(height, left)
    return opening.with_setup(Setup(pieces, rng.choice(list(engine.Side))))


@pytest.mark.parametrize("name", GAMES)
def test_every_position_of_ludiis_games(name):
    for trace in ludii_games(name):
        position = engine.start(name, **trace["options"])
        tree, evaluation = new_tree(position.variant), position.variant.evaluation
        for _, text, _ in trace["steps"]:
            assert_agrees(tree, position, evaluation)
            step = position.legal_steps()[position.legal_steps().index(text)]
            position = assert_steps_alike(tree, position, step, evaluation)
        assert_agrees(tree, position, evaluation)


@each_variant
def test_set_positions_under_random_weights(opening):
    """A fitted weight of zero would hide a feature that the two count differently."""
    rng, variant = random.Random(label(opening)), opening.variant
    weights = [rng.randint(-40, 40) for _ in range(variant.evaluation.size)]
    evaluation = variant.game.evaluation(variant.board, weights)
    tree = new_tree(variant, evaluation)
    for _ in range(100):
        position = scattered(opening, rng)
        for _ in range(4):
            assert_agrees(tree, position, evaluation)
            if steps := position.legal_steps():
                position = assert_steps_alike(tree, position, rng.choice(steps), evaluation)


@each_variant
def test_move_counts(opening):
    tree, game = new_tree(opening.variant), random_game(opening, seed=2)
    for position, depth in ((opening, 3), (game[len(game) // 2][1], 2), (game[-3][1], 3)):
        tree.begin(position.state, 0, 0)
        assert tree.calls.tree_perft(tree.address, depth) == perft(position, depth)


def assert_searches_alike(position):
    variant, steps, outcomes = position.variant, position.legal_steps(), []
    in_python = PythonTree(variant.rules, variant.evaluation.score, variant.evaluation.promising)
    for tree in in_python, new_tree(variant, nodes=1e5):
        tree.know(position.play(steps[0]).state, 50)
        tree.begin(position.state, 4000, math.inf)
        outcomes.append((best_step(tree, dict.fromkeys(steps, 0)), tree.nodes))
    assert outcomes[0] == outcomes[1], position


@each_variant
def test_the_two_searches_go_through_the_same_nodes(opening):
    game = random_game(opening, seed=3, limit=150)
    for _, position in game[len(game) // 4], game[-8], game[-4]:
        assert_searches_alike(position)


def test_the_two_searches_leave_out_the_same_steps():
    """Impedio's last piles have few steps, so these searches go deep enough to leave some out."""
    for seed, moves in (12, 91), (14, 36):
        assert_searches_alike(random_game(engine.start("impedio"), seed, limit=150)[moves][1])


@pytest.mark.parametrize("name", GAMES)
def test_a_full_table_and_a_deadline_leave_a_legal_step(name):
    position = random_game(engine.start(name), seed=1)[6][1]
    for last_node, seconds in ((300_000, math.inf), (math.inf, 0.01)):
        tree = new_tree(position.variant, nodes=0)
        tree.begin(position.state, last_node, seconds)
        assert (
            best_step(tree, dict.fromkeys(position.legal_steps(), 0)).step in position.legal_steps()
        )


def test_a_game_or_weights_that_it_doesnt_know_are_left_to_python():
    variant = engine.start("impedio").variant
    assert core.core_for(variant, Evaluation(variant.board, [])) is None
    assert not core.library().variant_new(b"quarto", None, 0)
