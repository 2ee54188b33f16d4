"""Time controls, and the clock of a match."""

from dataclasses import dataclass, replace

from provoco.base.rules.times import DAY, HOUR, MINUTE, in_full
from provoco_engine import Side
from provoco_engine.text import Text

SHORTEST, LONGEST = MINUTE, 90 * DAY


@dataclass(frozen=True, slots=True)
class TimeControl:
    start: float
    increment: float
    cap: float | None = None
    timed: bool = True
    """An untimed game still has a clock, which measures silence and costs nobody the game."""

    @property
    def by_correspondence(self) -> bool:
        return self.start >= DAY

    @property
    def is_live(self) -> bool:
        return self.start < HOUR

    @property
    def words(self) -> Text:
        start, increment = in_full(self.start), in_full(self.increment)
        if not self.timed:
            return Text("no clock")
        if self.start == self.increment == self.cap:
            return Text("{time} for every move", time=start)
        if self.cap:
            return Text(
                "{start} each, plus {increment} a move, up to {cap}",
                start=start,
                increment=increment,
                cap=in_full(self.cap),
            )
        if self.increment:
            return Text("{start} each, plus {increment} a move", start=start, increment=increment)
        return Text("{start} each", start=start)


PRESETS = {
    "live": TimeControl(15 * MINUTE, 30),
    "fast": TimeControl(DAY, 8 * HOUR, 2 * DAY),
    "daily": TimeControl(3 * DAY, DAY, 7 * DAY),
    "relaxed": TimeControl(14 * DAY, 5 * DAY, 14 * DAY),
    "slow": TimeControl(10 * DAY, 36 * HOUR, 10 * DAY),
    "none": TimeControl(90 * DAY, 90 * DAY, 90 * DAY, timed=False),
}


@dataclass(frozen=True, slots=True)
class Clock:
    control: TimeControl
    white: float
    black: float
    """Seconds left, as of `since` for the side whose clock runs."""
    turn: Side = Side.WHITE
    since: float | None = None
    """The uptime from which the clock runs, or None while it is stopped."""

    def banked(self, side: Side) -> float:
        return self.white if side is Side.WHITE else self.black

    def left(self, side: Side, uptime: float) -> float:
        if side is not self.turn or self.since is None:
            return self.banked(side)
        # Uptime steps back when an outage turns out to have begun earlier. That refills nothing.
        return max(self.banked(side) - max(uptime - self.since, 0), 0)

    @property
    def deadline(self) -> float | None:
        return None if self.since is None else self.since + self.banked(self.turn)

    def started(self, uptime: float) -> "Clock":
        return replace(self, since=uptime) if self.since is None else self

    def stopped(self, uptime: float) -> "Clock":
        return replace(self.with_time(self.turn, self.left(self.turn, uptime)), since=None)

    def pressed(self, uptime: float) -> "Clock":
        """The clock after a move: stopped, with the increment added and the turn handed over."""
        left = self.left(self.turn, uptime)
        # Time that the opponent gave may stand above the cap.
        left = max(left, min(left + self.control.increment, self.control.cap or float("inf")))
        after = self.with_time(self.turn, left)
        return Clock(self.control, after.white, after.black, self.turn.other)

    def with_time(self, side: Side, seconds: float) -> "Clock":
        return replace(self, white=seconds) if side is Side.WHITE else replace(self, black=seconds)
