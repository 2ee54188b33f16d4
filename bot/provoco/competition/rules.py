"""Which games count against the number that a competition gives a player at a time."""

from collections.abc import Sequence
from typing import NamedTuple

from provoco.base.rules.times import DAY
from provoco.match.rules.state import Hold
from provoco_engine.values import Side

PATIENCE = 5 * DAY


class Seat(NamedTuple):
    """One player's part in a game under way against a person."""

    is_here: bool
    """Whether the game belongs to the competition that is asking."""
    side: Side
    turn: Side
    turn_has_taken: float
    """The seconds that the game's clock has run since its latest move."""
    holds: frozenset[Hold]

    def waits_for(self, side: Side) -> bool:
        """Whether that player is on vacation, or is very late with a move."""
        is_late = self.turn is side and self.turn_has_taken >= PATIENCE
        return is_late or Hold.away(side) in self.holds

    @property
    def keeps_opponent_waiting(self) -> bool:
        return self.waits_for(self.side)


def seats_taken(seats: Sequence[Seat]) -> int:
    """How many games count against a player's limit. One that the opponent holds up doesn't."""
    return sum(not each.waits_for(each.side.other) for each in seats)


def room_for_games(seats: Sequence[Seat], at_once: int) -> int:
    """How many more games a player may be given: none while they keep an opponent waiting."""
    return 0 if any(each.keeps_opponent_waiting for each in seats) else at_once - seats_taken(seats)
