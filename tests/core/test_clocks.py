import pytest

from provoco.core.clock_reader import read_control
from provoco.core.clocks import Clock, TimeControl
from provoco.core.times import DAY, HOUR, in_words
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
    ],
)
def test_reading_a_clock(text, control):
    assert read_control(text) == control


@pytest.mark.parametrize(
    "text", ["", "10", "10+5", "3 months", "1d+", "1d+1d+1d", "-1d", "0", "5s", "91d", "1d " * 40]
)
def test_an_unclear_or_extreme_clock_is_refused(text):
    with pytest.raises(ValueError, match="clock"):
        read_control(text)


@pytest.mark.parametrize(("spent", "left"), [(1, 48), (8, 48), (20, 36)])
def test_the_increment_stops_at_the_cap(spent, left):
    clock = Clock.set(read_control("fast"), 48 * HOUR, HOUR, Side.WHITE).started(0)
    assert clock.pressed(spent * HOUR).white == left * HOUR


def test_lengths_in_words():
    assert [str(in_words(each)) for each in (0, 61, DAY + 59, 36 * HOUR)] == [
        "0 seconds",
        "1 minute 1 second",
        "1 day",
        "1 day 12 hours",
    ]
