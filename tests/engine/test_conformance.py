"""The engine against what Ludii answered."""

import pytest

import provoco_engine as engine
from tests.games import ludii_games, ludii_perfts, perft

QUICK = 1_500_000  # benchmarks/perft.py runs the deeper counts.


@pytest.mark.parametrize("name", ["differo", "impedio", "unmergo"])
def test_every_step_board_and_result_agrees(name):
    traces = ludii_games(name)
    assert traces
    for trace in traces:
        position = engine.start(name, **trace["options"])
        for side, step, legal in trace["steps"]:
            assert position.outcome is None
            assert position.turn == side
            assert sorted(map(str, position.legal_steps())) == legal.split()
            position = position.play(step)
        board = [
            f"{point}:{piece.side[0]}{piece.height if name == 'impedio' else ''}"
            for point, piece in position.pieces.items()
        ]
        assert board == trace["final"].split()
        assert position.legal_steps() == ()
        assert (position.outcome.winner or "draw") == trace["result"]
        assert position.outcome.reason == trace["why"]


@pytest.mark.parametrize("case", list(ludii_perfts()), ids=lambda case: case["game"])
def test_perft(case):
    position = engine.start(case["game"], **case["options"])
    quick = [count for count in case["counts"] if count < QUICK]
    assert [perft(position, depth + 1) for depth in range(len(quick))] == quick
