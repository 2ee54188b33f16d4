import pickle

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

import provoco_engine as engine
from provoco_engine.games import GAMES
from provoco_engine.moves import must_pass, whole_moves
from provoco_engine.search.solver import OutOfNodes, Solver, best_defence, winning_moves, wins
from tests.exhaustive import forces_a_win
from tests.games import arranged, random_game

POINTS = list(engine.start("differo").variant.board.index)
MIDDLE = [point for point in POINTS if point[1] not in "19"]
SEEDS, SIDES = st.integers(0, 10**6), st.sampled_from(["white", "black"])
DOUBLE_THREAT = arranged("differo", "e7 e3 h8 c2", "b5 c6 f4 i5", "black")
examples = settings(max_examples=40, deadline=None)


@st.composite
def sparse_differo(draw):
    """With so few pieces, many wins come from leaving the opponent no move."""
    points = draw(st.lists(st.sampled_from(MIDDLE), min_size=3, max_size=6, unique=True))
    position = arranged("differo", " ".join(points[::2]), " ".join(points[1::2]), draw(SIDES))
    return position, draw(st.integers(1, 3))


@st.composite
def late_impedio(draw):
    played = random_game(engine.start("impedio"), draw(SEEDS), limit=90)
    return played[-draw(st.integers(1, 6))][1], draw(st.integers(1, 2))


@st.composite
def unmergo_ending(draw):
    relocation = draw(st.sampled_from(["optional", "mandatory"]))
    played = random_game(engine.start("unmergo", size=3, relocation=relocation), draw(SEEDS))
    late = [after for _, after in played if len(after.pieces) >= 15]
    assume(late)
    return draw(st.sampled_from(late)), draw(st.sampled_from([None, None, 1, 2]))


each_kind = pytest.mark.parametrize("cases", [sparse_differo, late_impedio, unmergo_ending])


@each_kind
@examples
@given(data=st.data())
def test_the_winning_moves_are_those_of_exhaustive_search(cases, data):
    position, within = data.draw(cases())
    moves, left = list(whole_moves(position)), within and within - 1
    expected = [move.text for move in moves if forces_a_win(move.after, position.turn, left)]
    assert winning_moves(position, within) == expected
    assert [move.text for move in moves if wins(position, move.text, within)] == expected


@each_kind
@examples
@given(data=st.data())
def test_no_defence_lasts_longer_than_the_best(cases, data):
    position, within = data.draw(cases())
    assume(not position.outcome)
    within = within and min(within, 1 if position.variant.name == "impedio" else 2)
    best, attacker = position.play(best_defence(position, within)), position.turn.other
    for limit in range(within + 1) if within else [None]:
        assert forces_a_win(best, attacker, limit) == all(
            forces_a_win(move.after, attacker, limit) for move in whole_moves(position)
        )


@pytest.mark.parametrize("name", GAMES)
@settings(max_examples=15, deadline=None)
@given(seed=SEEDS)
def test_a_game_leaves_out_no_step_that_wins_at_once(name, seed):
    for _, position in random_game(engine.start(name), seed, limit=100)[-12:]:
        if not position.outcome and not must_pass(position):
            steps = position.legal_steps()
            offered = position.variant.rules.steps_that_may_win(position.state, steps)
            for step in set(steps) - set(offered):
                assert not forces_a_win(position.play(step), position.turn, 0)


def test_an_evaluation_that_lies_changes_no_verdict(monkeypatch):
    position = arranged("differo", "e7 e3 h7 c2", "e8 b5 c6")
    honest = winning_moves(position, 3)
    monkeypatch.setattr(position.variant.evaluation, "score", lambda state: 10**6)
    assert honest and winning_moves(position, 3) == honest


@pytest.mark.parametrize("within", [2, None])
def test_passing_for_ever_is_no_win(within):
    # White can never move again, and Black can only hand a piece to and fro.
    position = arranged("impedio", "a2 b2 c2 c1", "a1:2 b1")
    assert winning_moves(position, within) == []


def test_a_budget_stops_the_search_and_spoils_nothing():
    solver = Solver(DOUBLE_THREAT, engine.Side.WHITE, most_nodes=3)
    with pytest.raises(OutOfNodes):
        solver.is_won(DOUBLE_THREAT, 1)
    solver.most_nodes = 1000
    assert solver.is_won(DOUBLE_THREAT, 1)


def test_a_job_can_be_sent_to_another_process():
    job, position = pickle.loads(pickle.dumps((best_defence, DOUBLE_THREAT)))
    assert job(position, 1) == best_defence(DOUBLE_THREAT, 1)
