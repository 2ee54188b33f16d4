"""The reasons that a review gives."""

import pytest

from provoco_engine import Side
from tests.games import arranged

CASES = [
    ("differo", ("e5", "b2"), ("e5", "b4"), "Black threatens to reach the far row with b2-"),
    (
        "impedio",
        ("e5", "a1"),
        ("e5 e6", "a1"),
        "White is 8 points short of joining opposite sides, against 7",
    ),
    ("unmergo", ("a1 b1", "e5"), ("a1 c1", "e5"), "White has 1 group, against 2"),
]


@pytest.mark.parametrize(("name", "worse", "better", "words"), CASES)
def test_a_drawback_is_a_fact_that_tells_against_one_side(name, worse, better, words):
    worse, better = arranged(name, *worse), arranged(name, *better)
    drawback = worse.variant.wording.drawback
    assert words in str(drawback(Side.WHITE, worse.state, better.state))
    assert drawback(Side.WHITE, better.state, worse.state) is None
