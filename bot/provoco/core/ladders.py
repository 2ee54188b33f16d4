"""A ladder: a competition with no end, whose members are kept in games. See `ladder_pairing`."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from provoco.core import seats
from provoco.core.clocks import TimeControl
from provoco.core.competitions import Competition
from provoco.core.match import Ending, Result
from provoco.core.place import Place
from provoco.core.players import Player
from provoco.core.ratings import Rating
from provoco.core.seats import Seat
from provoco.core.times import WallTime
from provoco_engine import Position, Side
from provoco_engine.errors import Refusal
from provoco_engine.game import Variant
from provoco_engine.text import Text, Words

USUAL_AT_ONCE, MOST_AT_ONCE = 2, 3


class LadderCompetition(Competition):
    topic, table, column, emblem = "ladder", "ladders", "ladder_id", "🪜"
    is_unfinished = "is_open"

    def plain_title(self, variant: Variant) -> Text:
        return Text("{game} ladder", game=variant.title)

    def cost_of_cancelling(self, opponent: Words) -> Text:
        return Text("Nobody will win or lose. If you're on the ladder, it takes you off.")


@dataclass(frozen=True, slots=True)
class Ladder:
    id: int
    place: Place
    opening: Position
    control: TimeControl
    week_began: WallTime
    """The one that is to be summed up next."""
    starter_id: int | None
    is_open: bool = True

    @property
    def competition(self) -> Competition:
        return LadderCompetition(self.id)

    @property
    def game(self) -> str:
        return self.opening.variant.name

    def require_open(self) -> None:
        if not self.is_open:
            raise Refusal(Text("That ladder is closed. Start it again with /ladder."))


@dataclass(frozen=True, slots=True)
class Member:
    player: Player
    at_once: int
    """How many of its games they want, or 0 if they haven't said."""
    free_at: float
    """An uptime. Someone who couldn't write in its channel isn't tried again until then."""
    rating: float
    on_vacation: bool = False
    here: Sequence[Seat] = ()
    """Their games under way on it."""
    anywhere: Sequence[Seat] = ()

    @property
    def keeps_someone_waiting(self) -> bool:
        return any(each.keeps_opponent_waiting for each in self.anywhere)

    @property
    def is_idle(self) -> bool:
        return not seats.taken(self.here)

    @property
    def has_room(self) -> bool:
        return seats.taken(self.here) < (self.at_once or USUAL_AT_ONCE)

    @property
    def could_make_room(self) -> bool:
        """For someone who would otherwise have no game."""
        return seats.taken(self.here) < (self.at_once or MOST_AT_ONCE)


class Rung(NamedTuple):
    player: Player
    rating: Rating | None


def suits(control: TimeControl) -> bool:
    """Its games begin unannounced, and someone who vanishes must run out of time."""
    return control.by_correspondence and control.timed


def dropped_by(result: Result) -> Side | None:
    """Whom this result takes off the ladder."""
    if result.ending is Ending.TIME and result.winner:
        return result.winner.other
    return result.cancelled_by
