"""Reads a time in the future as an organiser types it.

dateparser makes a date of almost anything. So it is given only the day, without the hour and the
zone, and its answer must account for all that was typed.
"""

import re
from collections import Counter
from collections.abc import Callable
from datetime import UTC, datetime, timedelta

from provoco.core.clock_reader import MAX_TEXT_LENGTH
from provoco.core.clocks import LONGEST
from provoco.core.lengths import NUMBER, read_length
from provoco.core.times import DAY, in_words
from provoco.core.zones import HOURS_AHEAD, split_zone
from provoco_engine.errors import Refusal
from provoco_engine.notation import unformatted
from provoco_engine.text import Text
from provoco_engine.words import quoted

LANGUAGES = ["en", "ja"]
WEEKDAYS = ["mon", "tue", "wed", "thu", "fri", "sat", "sun"]
FULL_NAMES = {"wed": "wednesday", "thu": "thursday", "sat": "saturday", "sun": "sunday"}
KANJI_WEEKDAYS = "月火水木金土日"
# Left among the words for the day, these would be ignored, and the hour misread.
PARTS_OF_DAY = r"morning|afternoon|evening|night|\b[ap]m\b|午前|午後|[朝昼夕夜晩]"
# Other ways to write a part, each with the usual way.
SPELLINGS: dict[str, str | Callable[[re.Match[str]], str]] = {
    rf"\(([{KANJI_WEEKDAYS}])\)": r" \1曜日 ",
    r"[()]": " ",
    r"〜|から(?=\d)": "~",
    r"日本時間(?:で|の)?": " jst ",
    # A zone that comes before the hour goes to the end.
    rf"^(.*?)\b({'|'.join(HOURS_AHEAD)}) (?![+-])(.*\d.*)$": r"\1 \3 \2",
    # dateparser takes the first three for other words after `next`, and doesn't know the rest.
    r"\b(wed|sat|sun|weds|thur|thurs)\b": lambda found: FULL_NAMES[found[1][:3]],
    r"(?<=[^\d ])(?=(?:午前|午後)?\d{1,2}(?:時(?!間)|:\d\d))(?<=[日の])": " ",
    r"の |の$": " ",
    r"(\d)時(?!間)(\d\d?)分": lambda found: f"{found[1]}:{found[2]:0>2}",
    r"(\d)時半": r"\1:30",
    r"(\d)時(?!間)": r"\1:00",
    r"午前 ?([\d:]+)": r"\1am",
    r"午後 ?([\d:]+)": r"\1pm",
    r"(?<=[日間分秒月])後$": "",
    r"(?<![a-z])([ap])\.m\b\.?": r"\1m",
    r"\b(?:12 )?(?:noon|midday)\b": "12:00",
    r"\btonight\b(?=.*pm)": "today",
    r"^in | from now$|\.$": "",
    r"(?<![\d.:/-])(\d{1,2})\.(\d\d)(?= ?[ap]m)": r"\1:\2",
}

_HOUR = re.compile(
    r"(?:\bat |@ ?|(?<=\d)t)?(?<![\d:])(?P<hour>\d{1,2})(?=:\d\d| ?[ap]m\b)"
    r"(?::(?P<minute>\d\d)(?::(?P<second>\d\d)(?:\.\d+)?)?)?(?![\d:])(?: ?(?P<half>[ap])m\b)?"
)
# Only after a day. Alone, or after a mere weekday, `03.04` may be a day and a month.
_DOTTED_HOUR = re.compile(
    rf"^(?!(?:{'|'.join(WEEKDAYS)})\S* \d+\.(?:0[1-9]|1[0-2])$)(.+ \d\d?)\.(\d\d)$"
)
_RANGE = re.compile(
    r"(?:(?:^| )\d{1,2}|[:.]\d\d|[ap]m) ?(?:-|~|to|until) ?\d{1,2}(?:[:.]\d| ?[ap]m)"
)
_YEAR_FIRST = re.compile(r"(\d{4})[-/.](\d{1,2})[-/.](\d{1,2})")
_YEAR_LAST = re.compile(r"(?<![\d./-])(\d{1,2})[-/. ](\d{1,2})(?:[-/. ](\d{4}|\d\d))?(?![\d/-])")


def read_start(text: str, wall: float) -> float:
    """A wait such as `2 days`, a date that is UTC unless it says otherwise, or Discord's stamp.

    The first day given in words loads dateparser, so call this off the event loop.
    """
    if len(text) > MAX_TEXT_LENGTH:
        raise Refusal(
            Text(
                "A time has at most {limit} characters. Try one like 2 days.", limit=MAX_TEXT_LENGTH
            )
        )
    try:
        moment = _moment(unformatted(text), wall)
    except _Unclear as unclear:
        cause = unclear.text
    except (ValueError, OverflowError):
        cause = Text("I can't read the time {text}.", text=quoted(text))
    else:
        if wall < moment <= wall + LONGEST:
            return moment
        cause = (
            Text("That time has passed.")
            if moment <= wall
            else Text("That is more than {time} away.", time=in_words(LONGEST))
        )
    example = f"{datetime.fromtimestamp(wall + 7 * DAY, UTC):%Y-%m-%d} 18:00 (UTC)"
    raise Refusal(Text("{cause} Try 2 days, or {example}.", cause=cause, example=example))


class _Unclear(Refusal):
    """Gives only the cause. `read_start` adds what to try."""


def _moment(text: str, wall: float) -> float:
    if stamp := re.fullmatch(r"<t:([0-9]+)(:[a-z])?>", text):
        return float(stamp[1])
    if re.match(
        r"[0-9]+日(?!後|間| ?[0-9]+(?:時間|分))", text
    ):  # Either "in 3 days" or "on the 3rd".
        raise _Unclear(Text("{text} alone could be a day, an hour or a wait.", text=quoted(text)))
    for spelling, usual in SPELLINGS.items():
        text = " ".join(re.sub(spelling, usual, text).split())
    if (wait := read_length(text)) is not None:
        return wall + wait
    if (past := read_length(text.removesuffix(" ago"))) is not None:
        return wall - past
    if re.fullmatch(NUMBER, text) and len(text) != len("yyyymmdd"):
        raise _Unclear(Text("{text} alone could be a day, an hour or a wait.", text=quoted(text)))
    text, zone = split_zone(text)
    now = datetime.fromtimestamp(wall, zone or UTC).replace(tzinfo=None)
    day, hour = _split_hour(text.strip())
    if hour is None:
        local = _day(day, now)
    elif day:
        local = _midnight(_day(day, _midnight(now))) + hour
        is_next_week = (local.date() - now.date()).days == 7
        if day.isalpha() and is_next_week and _midnight(now) + hour > now:
            raise _Unclear(Text("{text} could be today or in a week.", text=quoted(day)))
    else:
        local = _midnight(now) + hour
        local += timedelta(days=1 if local <= now else 0)
    moment = local.replace(tzinfo=zone or UTC)
    if moment.utcoffset() != moment.replace(fold=1).utcoffset():
        raise _Unclear(Text("The clocks change at that hour, so it isn't one clear time."))
    return moment.timestamp()


def _midnight(moment: datetime) -> datetime:
    return moment.replace(hour=0, minute=0, second=0, microsecond=0)


def _split_hour(text: str) -> tuple[str, timedelta | None]:
    """The words for the day, and how long after its midnight the time is."""
    is_range = _RANGE.search(text) and (_HOUR.search(text) or " " in text)
    if is_range or len(_HOUR.findall(text)) > 1:
        raise _Unclear(Text("That looks like two times. Give one, and write a zone like UTC-5."))
    found = _HOUR.search(text) or _HOUR.search(text := _DOTTED_HOUR.sub(r"\1:\2", text))
    if not found:
        return text, None
    hour, minute, second = (int(found[name] or 0) for name in ("hour", "minute", "second"))
    if minute > 59 or second > 59 or (hour, minute) > ((12, 59) if found["half"] else (24, 0)):
        raise _Unclear(Text("{text} isn't a time of day.", text=quoted(found[0])))
    if found["half"]:
        hour = hour % 12 + (12 if found["half"] == "p" else 0)
    day = " ".join(text.replace(found[0], " ").split()).strip(" ,")
    return day.removeprefix("on "), timedelta(hours=hour, minutes=minute, seconds=second)


def _day(text: str, now: datetime) -> datetime:
    """A date begins at midnight, while `tomorrow` keeps the hour of `now`."""
    if found := _YEAR_FIRST.fullmatch(text) or re.fullmatch(r"(\d{4})(\d\d)(\d\d)", text):
        year, month, day = map(int, found.groups())
        try:
            return _midnight(now).replace(year, month, day)
        except ValueError:
            raise _Unclear(Text("There is no such day as {text}.", text=quoted(text))) from None
    if (wait := read_length(text.removeprefix("in "))) and wait % DAY == 0:
        return now + timedelta(seconds=wait)
    if (found := _YEAR_LAST.search(text)) and not re.search(r"[a-z]{3} \d+ \d+$", text):
        first, second, has_short_year = int(found[1]), int(found[2]), len(found[3] or "") == 2
        if has_short_year or (first != second and max(first, second) <= 12):
            raise _Unclear(
                Text("I can't tell the day from the month in {text}.", text=quoted(found[0]))
            )
    return _day_in_words(text, now)


def _day_in_words(text: str, now: datetime) -> datetime:
    from dateparser.date import DateDataParser  # Large, and most bots never need it.

    if re.search(PARTS_OF_DAY, text):
        raise _no_clear_hour(text)
    # In `tomorrow 21` dateparser would drop the number, so only a date may have any.
    numbers = Counter(map(int, re.findall(r"\d+", text)))
    parser = DateDataParser(
        languages=LANGUAGES,
        settings={
            "RELATIVE_BASE": now,
            "PREFER_DATES_FROM": "future",
            "PARSERS": ["absolute-time"] if numbers else ["relative-time", "absolute-time"],
            "TIMEZONE": "UTC",
        },
    )
    answer = parser.get_date_data(text)
    day: datetime | None = answer.date_obj
    if day is None:
        raise ValueError(text)
    if day.tzinfo:
        raise _Unclear(Text("I can't be sure of that zone. Write it like UTC+9 or Asia/Tokyo."))
    if answer.period in ("month", "year"):
        raise _Unclear(Text("{text} names no day.", text=quoted(text)))
    if (day.month, day.day) == (now.month, now.day) and day.year not in numbers:
        day = day.replace(year=now.year)  # To dateparser, today's date is not in the future.
    left_over = numbers - Counter([day.year, day.month, day.day])
    has_own_hour = day.time() not in (now.time(), _midnight(now).time())
    if left_over or has_own_hour or (numbers and day.day not in numbers):
        raise _no_clear_hour(text)
    named = re.findall(rf"\b({'|'.join(WEEKDAYS)})", text)
    named += [WEEKDAYS[KANJI_WEEKDAYS.index(each)] for each in re.findall("(.)曜", text)]
    if set(named) - {WEEKDAYS[day.weekday()]}:
        raise _Unclear(Text("The weekday and the date in {text} disagree.", text=quoted(text)))
    return day


def _no_clear_hour(text: str) -> _Unclear:
    return _Unclear(Text("I can't tell the day and the hour in {text}.", text=quoted(text)))
