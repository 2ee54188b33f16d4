"""What holds in every registered game, under every choice of options."""

import copy
import pickle
import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import provoco_engine as engine
from provoco_engine.moves import in_words
from tests.games import OPENINGS, label, random_game

pytestmark = pytest.mark.parametrize("opening", OPENINGS, ids=label)
seeds = st.integers(0, 2**32)


@settings(max_examples=5)
@given(seed=seeds)
def test_a_game_keeps_the_laws_from_start_to_end(opening, seed):
    before = opening
    for number, (move, after) in enumerate(random_game(opening, seed), start=1):
        steps = before.legal_steps()
        assert before.turn is engine.Side.of_move(number)
        assert before.outcome is None
        assert len(set(steps)) == len(steps)
        assert "pass" not in steps or steps == ("pass",)
        assert before.play(move) == after != before
        assert str(in_words(before, move, "White")).startswith("White ")

        twin = opening.with_text(after.text)
        assert (twin, hash(twin)) == (after, hash(after))
        assert (twin.legal_steps(), twin.outcome) == (after.legal_steps(), after.outcome)
        before = after
    assert (before.outcome is None) == bool(before.legal_steps())
    assert pickle.loads(pickle.dumps(before)) == copy.deepcopy(before) == before


@settings(max_examples=10)
@given(seed=seeds)
def test_every_other_step_is_refused_with_a_reason(opening, seed):
    rng = random.Random(seed)
    points = list(opening.variant.board.index)
    _, position = rng.choice(random_game(opening, seed))
    if position.legal_steps() and rng.random() < 0.5:
        position = position.play(rng.choice(position.legal_steps()))
    sources = [*rng.sample(points, 3), *list(position.pieces)[:3]]
    tries = ["pass", "skip", "z9", *points, *(f"{a}-{b}" for a in sources for b in points)]
    for step in set(tries) - set(position.legal_steps()):
        with pytest.raises(engine.IllegalMove, match=r"\w+ .*\.$") as refusal:
            position.play(step)
        assert {point for mark in refusal.value.marks for point in mark.points} <= set(points)


@given(text=st.text(max_size=120) | st.text("abe125-, skipto>", max_size=14))
def test_any_text_is_played_or_refused_and_changes_nothing(opening, text):
    before = opening.text
    try:
        assert opening.play(text) != opening
    except (engine.UnreadableMove, engine.IllegalMove) as refusal:
        assert str(refusal).endswith(".")
    assert opening.text == before
