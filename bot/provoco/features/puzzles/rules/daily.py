"""A server's daily puzzle: when it is posted, and its players' streaks."""

from dataclasses import dataclass
from datetime import UTC, datetime

from provoco.base.rules.place import Place
from provoco.base.rules.times import DAY, HOUR, WallTime

SHORTEST_GAP = 12 * HOUR  # so that a late post can still be solved before the next
FURTHEST_DUE = DAY + SHORTEST_GAP
WEEKS_GRADES = (1, 2, 2, 3, 3, 4, 5)  # from Monday, in UTC


@dataclass(frozen=True, slots=True)
class DailySchedule:
    guild_id: int
    channel_id: int
    game: str | None
    """None for each in turn."""
    hour: int
    """In UTC."""
    due_at: WallTime
    paused: bool = False
    """The channel refused the last post. It is tried again when the next is due."""


@dataclass(frozen=True, slots=True)
class DailyPost:
    id: int
    guild_id: int
    number: int
    """Counts the server's posts and not days, so a day without one breaks no streak."""
    game: str
    puzzle_id: str
    channel_id: int | None
    """This and the rest are None until it is posted."""
    message_id: int | None
    posted_at: float | None
    was_opened: bool
    """By anybody, in time. If not, it is deleted once the next is posted."""


@dataclass(frozen=True, slots=True)
class Streak:
    length: int = 0
    last_number: int = 0
    """Of the latest post that was solved."""

    def with_solved(self, number: int) -> "Streak":
        return Streak(self.length + 1 if number == self.last_number + 1 else 1, number)


def place_in(guild_id: int, channel_id: int) -> Place:
    return Place(guild_id, card_channel_id=channel_id, parent_id=channel_id)


def grade_on(wall: float) -> int:
    return WEEKS_GRADES[datetime.fromtimestamp(wall, UTC).weekday()]


def hour_of(wall: float) -> int:
    return int(wall % DAY // HOUR)


def due_after(posted_at: float, hour: int) -> WallTime:
    """Never on the same UTC day."""
    tomorrow = (posted_at // DAY + 1) * DAY + hour * HOUR
    return WallTime(tomorrow if tomorrow - posted_at >= SHORTEST_GAP else tomorrow + DAY)


def first_due(wall: float, hour: int, last_posted_at: float | None) -> WallTime:
    """At once if this is the hour, unless that would be a second post today."""
    due_at = WallTime(wall // DAY * DAY + hour * HOUR + (DAY if hour < hour_of(wall) else 0))
    return due_at if last_posted_at is None else max(due_at, due_after(last_posted_at, hour))
