"""Moments, and lengths of time in words."""

from dataclasses import dataclass
from itertools import dropwhile

from provoco_engine.text import Plural, Text

MINUTE = 60
HOUR = 60 * MINUTE
DAY = 24 * HOUR
UNITS = {"day": DAY, "hour": HOUR, "minute": MINUTE, "second": 1}

# How long a move can take to reach us, and a silent gateway to be noticed. Only this long after a
# deadline do we know that we were connected when it passed.
GRACE = 90


@dataclass(frozen=True, slots=True)
class Now:
    """One moment, in seconds. Clocks count `uptime`; dates that people read come from `wall`."""

    uptime: float
    wall: float
    downtime: float = 0
    """The sum of all outages so far that are worth mentioning to players."""


def in_words(seconds: float) -> Text:
    """The largest unit and the next one: "2 days 4 hours"."""
    days, rest = divmod(max(round(seconds), 0), DAY)
    hours, rest = divmod(rest, HOUR)
    minutes, rest = divmod(rest, MINUTE)
    units = [
        Plural("{count:,} day", "{count:,} days", count=days),
        Plural("{count} hour", "{count} hours", count=hours),
        Plural("{count} minute", "{count} minutes", count=minutes),
        Plural("{count} second", "{count} seconds", count=rest),
    ]
    largest, *smaller = list(dropwhile(lambda unit: not unit.count, units)) or units[-1:]
    if not (smaller and smaller[0].count):
        return largest
    return Text(
        "{larger} {smaller}", context="a length of time", larger=largest, smaller=smaller[0]
    )
