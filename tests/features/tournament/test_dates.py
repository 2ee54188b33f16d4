from datetime import UTC, datetime

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from provoco.base.rules.times import DAY, in_full
from provoco.features.tournament.rules.dates import read_start
from provoco.match.rules.clocks import LONGEST


def at(text):
    return datetime.fromisoformat(f"2026-{text}Z").timestamp()


NOW = at("01-20 16:30")  # a Tuesday, and already Wednesday in Japan
READINGS = {
    "01-22 16:30": ["2 days", "in 48h", "two days from now", "1 day, 24 hours", "2日後"],
    "01-21 16:30": ["tomorrow", "明日"],
    "01-31 00:00": ["2026-01-31", "2026.01.31", "Jan 31", "31/01/2026", "1/31"],
    "01-31 09:00": ["2026-01-31 9:00", "Jan 31 6pm JST", "Jan 31 18:00 UTC+9"],
    "01-31 18:00": [
        *("2026-01-31 18:00 (UTC)", "`2026-01-31 18:00`", "２０２６ー０１ー３１　１８：００"),
        *("Jan 31 2026 6pm", "6pm on 31st January", "Saturday, January 31, 2026 at 6:00 PM"),
        *("2026-01-31T13:00-05:00", "2026-01-31 13:00 UTC-5", "2026年1月31日 18:00"),
    ],
    "01-31 18:01": ["<t:1769882460>", "<t:1769882460:F>", "`<t:1769882460:R>`"],
    "01-20 18:00": ["18:00 (UTC)", "today 6pm", "Jan 20 18:00"],
    "01-21 18:00": ["tomorrow 18:00", "Wednesday 6pm"],
    "01-21 20:00": ["明日 20:00", "明日の20時"],
    "01-21 11:00": ["日本時間20時", "日本時間の20時"],
    "01-22 11:00": ["tomorrow 8pm JST", "tomorrow 20:00 Asia/Tokyo", "明日 20:00 日本時間"],
    "03-20 22:00": ["March 20 6pm America/New_York"],
}
REFUSALS = {
    "has passed": ["yesterday", "2 days ago", "2026-01-19", "today 9:00"],
    "more than 90 days": ["91 days", "2027-01-31"],
    "can't read": ["soon", "2026-02-30", "2026-01-31 25:00", "9" * 30 + " days"],
    "at most": ["9" * 201],
}


def pairs(table):
    return [(text, expected) for expected, texts in table.items() for text in texts]


@pytest.mark.parametrize(("text", "moment"), pairs(READINGS))
def test_a_start_is_read_as_typed(text, moment):
    assert read_start(text, NOW).timestamp() == at(moment)


@pytest.mark.parametrize(("text", "cause"), pairs(REFUSALS))
def test_an_unreadable_or_distant_start_is_refused_with_its_cause(text, cause):
    with pytest.raises(ValueError, match=cause):
        read_start(text, NOW)


@settings(derandomize=True, deadline=None)
@given(st.integers(int(NOW), int(NOW) + 3650 * DAY), st.integers(2, LONGEST // 60))
def test_every_date_that_the_bot_prints_reads_back_as_itself(wall, minutes):
    moment = wall - wall % 60 + minutes * 60
    date = datetime.fromtimestamp(moment, UTC)
    # How Discord shows a stamp to a reader in UTC.
    shown = ["%B %d, %Y %I:%M %p", "%A, %d %B %Y at %H:%M", "%Y年%m月%d日 %H:%M"]
    printed = [in_full(moment - wall)]
    for text in [*printed, *map(date.strftime, shown)]:
        assert read_start(str(text), wall).timestamp() == moment
    with pytest.raises(ValueError) as refusal:
        read_start("soon", wall)
    wait, example = str(refusal.value).partition("Try ")[2].split(", or ")
    assert read_start(wait, wall).timestamp() == wall + 2 * DAY
    read = datetime.fromtimestamp(read_start(example, wall).timestamp(), UTC)
    assert f"{read:%Y-%m-%d %H:%M} (UTC)." == example
