"""Reads a time in the future as an organiser types it.

dateparser makes a date of almost anything, so whoever typed it is shown the answer to confirm.
"""

import re
from datetime import UTC, datetime, tzinfo
from zoneinfo import ZoneInfo, available_timezones

from provoco.base.rules.times import DAY, in_words
from provoco.match.rules.clock_reader import MAX_TEXT_LENGTH
from provoco.match.rules.clocks import LONGEST
from provoco_engine.errors import Refusal
from provoco_engine.notation import unformatted
from provoco_engine.text import Text
from provoco_engine.words import quoted

_JAPAN = "日本時間[での]?"
_DISCORD_STAMP = r"<t:([0-9]{1,11})(?::[a-zA-Z])?>"
_REGION = r"\b[a-z]+/[a-z_/-]+"


def read_start(text: str, wall: float) -> datetime:
    """A wait such as `2 days`, or a date that is UTC unless it names its zone.

    The first call loads dateparser, so make it off the event loop.
    """
    if len(text) > MAX_TEXT_LENGTH:
        raise Refusal(
            Text(
                "A time has at most {limit} characters. Try one like 2 days.", limit=MAX_TEXT_LENGTH
            )
        )
    if stamp := re.fullmatch(_DISCORD_STAMP, text.strip("` ")):
        moment: datetime | None = datetime.fromtimestamp(int(stamp[1]), UTC)
    else:
        moment = _moment(unformatted(text), wall)
    if moment is None:
        cause = Text("I can't read the time {text}.", text=quoted(text))
    elif moment.timestamp() <= wall:
        cause = Text("That time has passed.")
    elif moment.timestamp() > wall + LONGEST:
        cause = Text("That is more than {time} away.", time=in_words(LONGEST))
    else:
        return moment
    example = f"{datetime.fromtimestamp(wall + 7 * DAY, UTC):%Y-%m-%d} 18:00 (UTC)"
    raise Refusal(Text("{cause} Try 2 days, or {example}.", cause=cause, example=example))


def _moment(text: str, wall: float) -> datetime | None:
    import dateparser  # Large, and most bots never need it.

    text, zone = _split_zone(text)
    now = datetime.fromtimestamp(wall, zone).replace(tzinfo=None)
    local = dateparser.parse(
        text,
        languages=["en", "ja"],
        settings={"RELATIVE_BASE": now, "PREFER_DATES_FROM": "future", "TIMEZONE": "UTC"},
    )
    return local.replace(tzinfo=local.tzinfo or zone) if local else None


def _split_zone(text: str) -> tuple[str, tzinfo]:
    """The text without its zone, since "tomorrow" depends on that.

    dateparser's public functions find a zone only along with the date.
    """
    from dateparser.timezone_parser import pop_tz_offset_from_string

    if re.search(_JAPAN, text):
        return re.sub(_JAPAN, " ", text), ZoneInfo("Asia/Tokyo")
    regions = {key.lower(): key for key in available_timezones()}
    if (found := re.search(_REGION, text)) and found[0] in regions:
        return text.replace(found[0], " "), ZoneInfo(regions[found[0]])
    text, zone = pop_tz_offset_from_string(text)
    return text, zone or UTC
