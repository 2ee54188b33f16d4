"""Each game's `Node`, held to its rules, and the search to its signature, compiled or not."""

import random
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import provoco_engine as engine
from provoco_engine import compiled
from provoco_engine.rules import Setup
from provoco_engine.search.node import Steps, number_of
from tests.engine import signature
from tests.games import DATA, FUJIIS, OPENINGS, label, ludii_games

SIGNATURE = (DATA / "signature.txt").read_text().splitlines()


def walk(position, choose, length):
    """Follow steps from node to node. Each must be as its position is, and as if newly loaded."""
    node = position.variant.evaluation.root()
    node.load(position.state)
    loaded = node.child()
    for _ in range(length):
        steps = Steps()
        node.list_steps(steps)
        legal = position.legal_steps()
        assert list(steps.numbers[: steps.count]) == [
            number_of(each.start, each.end) for each in legal
        ], position
        loaded.load(position.state)
        assert (node.key(), node.evaluate()) == (loaded.key(), loaded.evaluate()), position
        assert node.turn == (position.turn == "black")
        if outcome := position.outcome:
            assert (
                node.result()
                == {position.turn: 1, position.turn.other: -1, None: 0}[outcome.winner]
            )
            return
        step, node = choose(legal), node.child()
        node.follow(number_of(step.start, step.end))
        position = position.play(step)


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


@pytest.mark.parametrize("name", FUJIIS)
def test_every_position_of_ludiis_games(name):
    for trace in ludii_games(name):
        texts = (text for _, text, _ in trace["steps"])
        opening = engine.start(name, **trace["options"])
        walk(
            opening,
            lambda legal, texts=texts: legal[legal.index(next(texts))],
            len(trace["steps"]) + 1,
        )


@pytest.mark.parametrize("opening", OPENINGS, ids=label)
def test_set_positions(opening):
    rng = random.Random(label(opening))
    for _ in range(100):
        walk(scattered(opening, rng), rng.choice, 4)


def test_the_search_goes_through_the_nodes_of_its_signature():
    assert list(signature.lines()) == SIGNATURE


@pytest.mark.skipif(not compiled.IS_COMPILED, reason="No compiler built the search.")
def test_after_an_edit_the_files_run_as_they_are_and_find_the_same(tmp_path):
    def run(*arguments):
        paths = {"PYTHONPATH": str(tmp_path)}
        command = [sys.executable, *arguments]
        return subprocess.check_output(command, cwd=DATA.parents[1], env=paths, text=True)

    where = "-c", "from provoco_engine.search import table; print(table.__file__)"
    shutil.copytree(compiled.PACKAGE, tmp_path / "provoco_engine")
    assert "_built" in run(*where)
    source = Path(tmp_path, "provoco_engine/search/table.py")
    source.write_text(f"{source.read_text()}\n")
    assert run(*where).strip() == str(source)
    assert run("-m", signature.__name__).splitlines() == SIGNATURE
