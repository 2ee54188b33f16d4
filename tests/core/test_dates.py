from datetime import UTC, datetime

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from provoco.core.clocks import LONGEST
from provoco.core.dates import read_start
from provoco.core.times import DAY, in_full
from provoco.ui.messages import markdown


def at(text):
    return datetime.fromisoformat(f"2026-{text}Z").timestamp()


NOW = at("01-20 16:30")  # a Tuesday, and already Wednesday in Japan
READINGS = {
    "01-22 16:30": ["2 days", "in 48h", "two days from now", "1 day, 24 hours"],
    "01-21 16:30": ["tomorrow", "明日"],
    "01-31 00:00": ["2026-01-31", "2026.01.31", "20260131", "Jan 31", "31/01/2026", "1/31"],
    "01-31 09:00": ["2026-01-31 9:00", "2026/1/31 9am", "2026-01-31 18:00 Asia/Tokyo"],
    "01-31 18:30": ["2026-01-31 18.30", "Jan 31 6.30 p.m.", "2026-01-31 18.30 UTC"],
    "01-31 18:00": [
        *("2026-01-31 18:00 (UTC)", "`2026-01-31 18:00`", "２０２６ー０１ー３１　１８：００"),
        *("Jan 31 2026 6pm", "6pm on 31st January", "Saturday, January 31, 2026 at 6:00 PM"),
        *("2026-01-31T18:00:00.000Z", "2026-01-31T13:00-05:00", "2026-01-31 19:00+01:00"),
        *("2026-01-31 13:00 UTC-5", "2026-01-31 13:00 -0500", "Jan 31 1pm ET"),
        *("2026年1月31日 18:00", "<t:1769882400:F>", "in 11 days at 18:00"),
    ],
    "02-01 11:00": ["2026-02-01 20:00 JST"],
    "01-20 18:00": ["18:00 (UTC)", "today 6pm", "tonight at 6pm", "Jan 20 18:00"],
    "01-21 12:00": ["noon", "tomorrow at noon", "Wednesday 12pm"],
    "01-21 18:00": ["next wed 6pm", "this wed 6pm", "weds 6pm"],
    "01-22 18:00": ["next thurs 6pm"],
    "01-24 18:00": ["next sat 6pm"],
    "01-25 18:00": ["next sun 6pm"],
    "01-21 11:00": ["日本時間20時", "日本時間の20時", "JST 20:00", "UTC 11:00"],
    "01-22 11:00": [
        "tomorrow 8pm JST",
        "日本時間で明日20時",
        "明日 日本時間20時",
        "明日の日本時間20時",
    ],
    "03-20 22:00": ["March 20 6pm ET"],
}
REFUSALS = {
    "day from the month": ["03/04/2026", "3/4", "03.04.2026 18:00", "26/01/31", "Friday 03.04"],
    "alone could be": ["5", "1800", "18.30"],
    "two times": ["2026-01-31 18:00-20:00", "2026-01-31 9:00-11:00", "Jan 31 6-8pm"],
    "sure of that zone": ["Jan 31 6pm CST", "2026-01-31 18:00 IST"],
    "names no day": ["March", "February 2026"],
    "no such day": ["2026-02-30", "2026-13-01"],
    "time of day": ["2026-01-31 25:00", "tomorrow 18:75"],
    "today or in a week": ["Tuesday 18:00"],
    "disagree": ["Friday Jan 31"],
    "clocks change": ["2026-03-08 2:30 ET"],
    "has passed": ["0", "yesterday", "2 days ago", "2026-01-19", "today 9:00"],
    "more than 90 days": ["91 days", "2027-01-31"],
    "can't (read|tell)": ["soon", "tomorrow 6", "Jan 31 at 6", "tomorrow evening", "tomorrow 21"],
    "the day and the hour": ["tomorrow midnight", "Jan 31 18"],
    "at most": ["9" * 201],
}


def pairs(table):
    return [(text, expected) for expected, texts in table.items() for text in texts]


@pytest.mark.parametrize(("text", "moment"), pairs(READINGS))
def test_a_start_is_read_as_typed(text, moment):
    assert read_start(text, NOW) == at(moment)


@pytest.mark.parametrize(("text", "cause"), pairs(REFUSALS))
def test_an_unclear_or_distant_start_is_refused_with_its_cause(text, cause):
    with pytest.raises(ValueError, match=cause):
        read_start(text, NOW)


@settings(derandomize=True, deadline=None)
@given(st.integers(int(NOW), int(NOW) + 3650 * DAY), st.integers(2, LONGEST // 60))
def test_every_date_that_the_bot_prints_reads_back_as_itself(wall, minutes):
    moment = wall - wall % 60 + minutes * 60
    date = datetime.fromtimestamp(moment, UTC)
    # The last three are how Discord shows a stamp to a reader in UTC.
    shown = ["%B %d, %Y %I:%M %p", "%A, %d %B %Y at %H:%M", "%Y年%m月%d日 %H:%M"]
    printed = [markdown.date(moment), markdown.ago(moment), in_full(moment - wall)]
    for text in [*printed, *map(date.strftime, shown)]:
        assert read_start(str(text), wall) == moment
    with pytest.raises(ValueError) as refusal:
        read_start("0", wall)
    wait, example = str(refusal.value).partition("Try ")[2].split(", or ")
    assert read_start(wait, wall) == wall + 2 * DAY
    read = datetime.fromtimestamp(read_start(example, wall), UTC)
    assert f"{read:%Y-%m-%d %H:%M} (UTC)." == example
