"""Which games count against the number that a competition gives a player at a time."""

from collections.abc import Sequence
from typing import NamedTuple

from provoco.core.events import Subject
from provoco.core.match import Hold
from provoco.core.times import DAY
from provoco_engine.values import Side

PATIENCE = 5 * DAY
MOST_STALLED = 3  # Past this they count again, since they may all wake up on one day.


class Seat(NamedTuple):
    """A player's, in a game under way against a person."""

    competition: Subject | None
    side: Side
    turn: Side
    quiet_for: float
    """The seconds since its latest move."""
    holds: frozenset[Hold]

    @property
    def keeps_opponent_waiting(self) -> bool:
        is_playable = self.holds.isdisjoint({Hold.NO_CHANNEL, Hold.FAULT})
        is_late = self.turn is self.side and self.quiet_for >= PATIENCE
        return Hold.away(self.side) in self.holds or (is_late and is_playable)

    @property
    def is_stalled(self) -> bool:
        """An outage is no stall, since it ends for everyone at once."""
        return self.quiet_for >= PATIENCE or bool(self.holds - {Hold.BOARD, Hold.OUTAGE})


def taken(seats: Sequence[Seat]) -> int:
    return len(seats) - min(sum(each.is_stalled for each in seats), MOST_STALLED)


def room(seats: Sequence[Seat], at_once: int) -> int:
    """For how many more games."""
    return 0 if any(each.keeps_opponent_waiting for each in seats) else at_once - taken(seats)
