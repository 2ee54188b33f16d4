"""Moments, and lengths of time in words."""

from dataclasses import dataclass
from functools import reduce
from itertools import dropwhile
from typing import NewType

from provoco_engine.text import Plural, Text

MINUTE = 60
HOUR = 60 * MINUTE
DAY = 24 * HOUR
WEEK = 7 * DAY

# How long a move can take to reach us, and a silent gateway to be noticed. Only this long after a
# deadline do we know that we were connected when it passed.
GRACE = 90


Uptime = NewType("Uptime", float)
"""Seconds in which the bot could take a move. Every clock counts these."""
WallTime = NewType("WallTime", float)
"""Seconds since 1970, by the system's date. Only for what people see on a calendar."""

AT_ONCE = Uptime(0)


@dataclass(frozen=True, slots=True)
class Now:
    uptime: Uptime
    wall: WallTime
    downtime: float = 0
    """The sum of all outages so far that are worth mentioning to players."""

    def after(self, seconds: float) -> Uptime:
        return Uptime(self.uptime + seconds)

    def date_of(self, uptime: float) -> WallTime:
        """The date at which this uptime will be reached, if no outage comes first."""
        return WallTime(self.wall + uptime - self.uptime)

    def earlier(self, seconds: float) -> "Now":
        return Now(self.after(-seconds), WallTime(self.wall - seconds), self.downtime)


def age(date: float, wall: float) -> float:
    """The seconds since `date`. SQL has this function too.

    A date in the future was saved while the system's date was fast. It counts as equally far in
    the past, so that it holds nothing up.
    """
    return abs(wall - date)


def in_words(seconds: float) -> Text:
    """The largest unit and the next one: "2 days 4 hours". For time that is running."""
    return _together(list(dropwhile(lambda unit: not unit.count, _units(seconds)))[:2])


def in_full(seconds: float) -> Text:
    """Every unit: "2 days 30 minutes". For a length that someone chose."""
    return _together(_units(seconds))


def in_letters(seconds: float) -> str:
    """As it is typed: `2d30m`."""
    units = zip(_units(seconds), "dhms", strict=True)
    return "".join(f"{unit.count}{letter}" for unit, letter in units if unit.count) or "0"


def _units(seconds: float) -> list[Plural]:
    days, rest = divmod(max(round(seconds), 0), DAY)
    hours, rest = divmod(rest, HOUR)
    minutes, rest = divmod(rest, MINUTE)
    return [
        Plural("{count:,} day", "{count:,} days", count=days),
        Plural("{count} hour", "{count} hours", count=hours),
        Plural("{count} minute", "{count} minutes", count=minutes),
        Plural("{count} second", "{count} seconds", count=rest),
    ]


def _together(units: list[Plural]) -> Text:
    def join(larger: Text, smaller: Text) -> Text:
        return Text(
            "{larger} {smaller}", context="a length of time", larger=larger, smaller=smaller
        )

    said: list[Text] = [unit for unit in units if unit.count]
    return reduce(join, said) if said else _units(0)[-1]
