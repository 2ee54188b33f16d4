"""Vacations: a yearly allowance of uptime in which a player's slow games stand still."""

from dataclasses import dataclass, replace
from datetime import UTC, datetime

from provoco.core.changes import Change, with_holds
from provoco.core.clocks import LAST_CALL
from provoco.core.events import Event, Kind
from provoco.core.match import Hold, Match, Status
from provoco.core.play import both_have_moved
from provoco.core.times import DAY, MINUTE, WEEK, Now, Uptime, age, in_words
from provoco_engine import Side
from provoco_engine.errors import Refusal
from provoco_engine.text import Text

ALLOWANCE = 30 * DAY
PLAYED_LATELY = 2 * WEEK
# Each last call comes at half the time of the one before, so this allows two brief ones a turn.
LEAST_TO_SAVE = LAST_CALL / 3
USED_UP = Text("You've used this year's {time}. More comes on 1 January.", time=in_words(ALLOWANCE))


@dataclass(frozen=True, slots=True)
class Vacation:
    year: int = 0
    """The year in which the latest vacation began. It draws on that year's allowance."""
    banked: float = ALLOWANCE
    ends_at: Uptime | None = None
    """The uptime at which it ends by itself, while the player is away."""
    is_brief: bool = False
    """It started by itself, lasts a week at most, and ends at their next move."""

    @property
    def away(self) -> bool:
        return self.ends_at is not None

    def left(self, now: Now) -> float:
        """Of the allowance."""
        if self.ends_at is not None:
            kept_back = self.banked - _length(self.banked, self.is_brief)
            return min(max(self.ends_at - now.uptime, 0) + kept_back, self.banked)
        return self.banked if year_of(now) <= self.year else ALLOWANCE

    def started(self, now: Now, is_brief: bool = False) -> "Vacation":
        if not (left := self.left(now)):
            raise Refusal(USED_UP)
        return Vacation(
            max(year_of(now), self.year), left, now.after(_length(left, is_brief)), is_brief
        )

    def ended(self, now: Now) -> "Vacation":
        return replace(self, banked=self.left(now), ends_at=None, is_brief=False)


def _length(banked: float, is_brief: bool) -> float:
    return min(banked, WEEK) if is_brief else banked


def by_itself(
    vacation: Vacation, match: Match, moved_at: float | None, now: Now
) -> Vacation | None:
    """The one that starts to save the player to move from a loss on time, if any does."""
    choice = match.mover.settings.auto_vacation
    is_early_enough = match.clock.left(match.position.turn, now.uptime) >= LEAST_TO_SAVE
    may_be_brief = is_early_enough and _played_lately(match, moved_at, now)
    is_wanted = choice == "always" or (choice == "week" and may_be_brief)
    if vacation.away or not (is_wanted and vacation.left(now) and _could_save(match, now)):
        return None
    return vacation.started(now, is_brief=choice == "week")


def _played_lately(match: Match, moved_at: float | None, now: Now) -> bool:
    """Waiting for this opponent is no absence, or being slow would take away their vacation."""
    if moved_at is None:
        return False
    was_waiting = both_have_moved(match) and age(match.active_at, now.wall) <= PLAYED_LATELY
    return was_waiting or now.uptime - moved_at <= PLAYED_LATELY


def covers(match: Match) -> bool:
    slow = match.clock.control.by_correspondence
    return match.status is Status.PLAYING and match.place is not None and slow


def _could_save(match: Match, now: Now) -> bool:
    """Whether the mover is on the way to a loss that a vacation would put off."""
    clock = match.clock
    in_time = clock.deadline is not None and now.uptime < clock.deadline
    return in_time and covers(match) and (clock.control.timed or match.silence_loses)


def leave(match: Match, side: Side, now: Now) -> Change:
    return Change(with_holds(match, match.holds | {Hold.away(side)}, now), (Event(Kind.REFRESH),))


def come_back(match: Match, side: Side, now: Now) -> Change:
    # The notice waits a little, so that going and coming back by mistake pings nobody twice.
    events = Event(Kind.REFRESH), Event(Kind.BACK, side=side, serial=match.serial, delay=MINUTE)
    return Change(with_holds(match, match.holds - {Hold.away(side)}, now), events)


def year_of(now: Now) -> int:
    return datetime.fromtimestamp(now.wall, UTC).year
