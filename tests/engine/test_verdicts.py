import pytest

import provoco_engine as engine


@pytest.mark.parametrize(
    ("rows", "words"),
    [
        (
            "w../..../...../..../.bb",
            "1 group each, and White wins the tie-break with the smaller one (size 1 against 2)",
        ),
        (
            "w.w/..../b..../..../.bb",
            "White wins the tie-break with the smaller largest group (size 1 against 2)",
        ),
        ("ww./..../w..bb/..../bb.", "theirs is the first to be smaller (size 1 against 2)"),
    ],
)
def test_a_tie_on_groups_says_what_was_compared(rows, words):
    position = engine.start("unmergo", size=3).with_text(f"{rows} white")
    assert words in str(position.variant.wording.outcome(position.state).why)
