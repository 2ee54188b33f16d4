"""Moments, and lengths of time in words."""

from dataclasses import dataclass

from provoco_engine.words import counted

MINUTE = 60
HOUR = 60 * MINUTE
DAY = 24 * HOUR
UNITS = {"day": DAY, "hour": HOUR, "minute": MINUTE, "second": 1}

# A silent gateway takes up to this long to notice. Only this long after a deadline do we know
# that we were connected when it passed.
GRACE = 90


@dataclass(frozen=True, slots=True)
class Now:
    """One moment, in seconds. Clocks count `uptime`; dates that people read come from `wall`."""

    uptime: float
    wall: float
    downtime: float = 0
    """The sum of all outages so far that are worth mentioning to players."""


def in_words(seconds: float) -> str:
    """The largest unit and the next one: "2 days 4 hours"."""
    left = max(round(seconds), 0)
    parts: list[str] = []
    for unit, length in UNITS.items():
        count, left = divmod(left, length)
        if count or parts:
            parts.append(counted(count, unit) if count else "")
    return " ".join(parts[:2]).strip() or "0 seconds"
