"""Vacations: a yearly allowance of uptime in which a player's slow games stand still."""

from dataclasses import dataclass, replace
from datetime import UTC, datetime

from provoco.base.rules.times import DAY, MINUTE, Now, Uptime, in_words
from provoco.match.rules.changes import Change, with_holds
from provoco.match.rules.match import Match
from provoco.match.rules.post_kinds import Refresh, VacationEnded
from provoco.match.rules.state import Hold, Status
from provoco_engine import Side
from provoco_engine.errors import Refusal
from provoco_engine.text import Text

ALLOWANCE = 30 * DAY
USED_UP = Text("You've used this year's {time}. More comes on 1 January.", time=in_words(ALLOWANCE))


@dataclass(frozen=True, slots=True)
class Vacation:
    year: int = 0
    """The year in which the latest vacation began. It draws on that year's allowance."""
    banked: float = ALLOWANCE
    ends_at: Uptime | None = None
    """The uptime at which it ends by itself, while the player is away."""

    @property
    def away(self) -> bool:
        return self.ends_at is not None

    def left(self, now: Now) -> float:
        """The seconds left of the year's allowance."""
        if self.ends_at is not None:
            return min(max(self.ends_at - now.uptime, 0), self.banked)
        return self.banked if year_of(now) <= self.year else ALLOWANCE

    def started(self, now: Now) -> "Vacation":
        if not (left := self.left(now)):
            raise Refusal(USED_UP)
        return Vacation(max(year_of(now), self.year), left, now.after(left))

    def ended(self, now: Now) -> "Vacation":
        return replace(self, banked=self.left(now), ends_at=None)


def starts_with_next_reminder(match: Match) -> bool:
    """Whether an automatic vacation replaces the next reminder, which must be the turn's last."""
    clock = match.clock
    is_the_last = match.reminders.next_at is not None and match.reminders.then_at is None
    can_lose = clock.control.timed or match.silence_loses
    return covers(match) and match.mover.settings.auto_vacation and is_the_last and can_lose


def covers(match: Match) -> bool:
    slow = match.clock.control.by_correspondence
    return match.status is Status.PLAYING and match.place is not None and slow


def leave(match: Match, side: Side, now: Now) -> Change[Match]:
    return Change(with_holds(match, match.holds | {Hold.away(side)}, now), (Refresh(),))


def come_back(match: Match, side: Side, now: Now) -> Change[Match]:
    # The notice waits a little, so that going and coming back by mistake pings nobody twice.
    posts = Refresh(), VacationEnded(side=side, serial=match.serial, delay=MINUTE)
    return Change(with_holds(match, match.holds - {Hold.away(side)}, now), posts)


def year_of(now: Now) -> int:
    return datetime.fromtimestamp(now.wall, UTC).year
