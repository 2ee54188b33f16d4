import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from provoco.base.rules.times import DAY, HOUR, in_words
from provoco.match.rules.clock_reader import read_control, write_control
from provoco.match.rules.clocks import LONGEST, PRESETS, SHORTEST, Clock, TimeControl
from provoco_engine import Side


@pytest.mark.parametrize(
    ("text", "control"),
    [
        ("live", TimeControl(900, 30)),
        ("Fast", TimeControl(DAY, 8 * HOUR, 2 * DAY)),
        ("daily: 3 days each, plus 1 day a move", TimeControl(3 * DAY, DAY, 7 * DAY)),
        ("slow", TimeControl(10 * DAY, 36 * HOUR, 10 * DAY)),
        ("2d+12h", TimeControl(2 * DAY, 12 * HOUR)),
        ("10m + 5s", TimeControl(600, 5)),
        ("1h30m+0", TimeControl(5400, 0)),
        ("1.5 hours", TimeControl(5400, 5400, 5400)),
        ("3 days", TimeControl(3 * DAY, 3 * DAY, 3 * DAY)),
        ("3 days for every move", TimeControl(3 * DAY, 3 * DAY, 3 * DAY)),
        ("Clock: 3 days each.", TimeControl(3 * DAY, 0)),
        ("3 days each move", TimeControl(3 * DAY, 3 * DAY, 3 * DAY)),
        ("no clock", PRESETS["none"]),
        ("`10+5`", TimeControl(600, 5)),
        ("１０＋５", TimeControl(600, 5)),
        ("90 | 30", TimeControl(5400, 30)),
        ("10 min + 5", TimeControl(600, 5)),
        ("24h per move", TimeControl(DAY, DAY, DAY)),
        ("one day/move", TimeControl(DAY, DAY, DAY)),
        ("a day a move", TimeControl(DAY, DAY, DAY)),
        ("1 day, 12 hours", TimeControl(36 * HOUR, 36 * HOUR, 36 * HOUR)),
        ("1 day and 12 hours + 1h", TimeControl(36 * HOUR, HOUR)),
        ("1 month", TimeControl(30 * DAY, 30 * DAY, 30 * DAY)),
        ("2d+1d max 5d", TimeControl(2 * DAY, DAY, 5 * DAY)),
    ],
)
def test_reading_a_clock(text, control):
    assert read_control(text) == control


@pytest.mark.parametrize(
    ("cause", "texts"),
    [
        (
            "can't read",
            [
                "",
                "1d+",
                "1d+1d+1d",
                "3 days: 12 hours",
                "-1d",
                ".5 days",
                "1,5 hours",
                "2 hours a day",
            ],
        ),
        ("has no unit", ["10", "10 each", "2d+12", "3+1d", "1d+1d up to 3"]),
        ("Pick a clock from", ["0", "5s", "91d", "4 months", "1d+1d up to 91d"]),
        ("starts above its limit", ["3d+1d up to 2d"]),
        ("at most", ["1d " * 70]),
    ],
)
def test_an_unclear_or_extreme_clock_is_refused_with_its_cause(cause, texts):
    for text in texts:
        with pytest.raises(ValueError, match=cause):
            read_control(text)


lengths = st.integers(SHORTEST, LONGEST) | st.integers(1, 90 * 24).map(lambda hours: hours * HOUR)


@settings(derandomize=True, max_examples=300)
@given(
    st.sampled_from(list(PRESETS.values()))
    | lengths.map(lambda length: TimeControl(length, length, length))
    | st.builds(TimeControl, lengths, st.integers(0, 90) | lengths)
    | st.builds(lambda a, b, c: TimeControl(min(a, c), b, max(a, c)), lengths, lengths, lengths)
)
def test_every_clock_that_the_bot_prints_reads_back_as_itself(control):
    words, value = str(control.words), write_control(control)
    for text in (words, f"Clock: {words}.", value, f"{value}: {words}"[:100]):
        assert read_control(text) == control


@pytest.mark.parametrize(("spent", "left"), [(1, 48), (8, 48), (20, 36)])
def test_the_increment_stops_at_the_cap(spent, left):
    clock = Clock(read_control("fast"), 48 * HOUR, HOUR, Side.WHITE).started(0)
    assert clock.pressed(spent * HOUR).white == left * HOUR


def test_lengths_in_words():
    assert [str(in_words(each)) for each in (0, 61, DAY + 59, 36 * HOUR)] == [
        "0 seconds",
        "1 minute 1 second",
        "1 day",
        "1 day 12 hours",
    ]
