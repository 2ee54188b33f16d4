"""A ladder: a competition with no end, whose members are kept in games. See `ladder_pairing`."""

from dataclasses import dataclass
from datetime import UTC, datetime
from typing import NamedTuple

from provoco.core.challenges import MAX_GAMES
from provoco.core.clocks import TimeControl
from provoco.core.competitions import Competition
from provoco.core.events import Topic
from provoco.core.match import Ending, Place, Result
from provoco.core.players import Player
from provoco.core.ratings import Rating
from provoco.core.times import DAY
from provoco_engine import Position, Side
from provoco_engine.errors import Refusal
from provoco_engine.text import Text

MOST_AT_ONCE = 3
REST = DAY  # after each game, so that a member can leave in peace


@dataclass(frozen=True, slots=True)
class Ladder:
    id: int
    place: Place
    opening: Position
    control: TimeControl
    month: int
    """The one that is to be summed up next, as `month_of` numbers it."""
    starter_id: int | None
    is_open: bool = True

    @property
    def competition(self) -> Competition:
        return Competition(Topic.LADDER, self.id)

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
    """How many of its games they want."""
    free_at: float
    """The uptime at which their rest ends, or since which they have waited."""
    rating: float
    playing: int
    """Its games that they have under way."""
    playing_in_all: int
    on_vacation: bool

    def wants_a_game(self, uptime: float) -> bool:
        has_room = self.playing < self.at_once and self.playing_in_all < MAX_GAMES
        return has_room and self.free_at <= uptime and not self.on_vacation


class Rung(NamedTuple):
    member: Member
    rating: Rating | None


def suits(control: TimeControl) -> bool:
    """Its games begin unannounced, and someone who vanishes must run out of time."""
    return control.by_correspondence and control.timed


def dropped_by(result: Result) -> Side | None:
    """Whom this result takes off the ladder."""
    if result.ending is Ending.TIME and result.winner:
        return result.winner.other
    return result.cancelled_by


def month_of(wall: float) -> int:
    """Counted in UTC from the year 0."""
    date = datetime.fromtimestamp(wall, UTC)
    return 12 * date.year + date.month - 1


def start_of(month: int) -> datetime:
    return datetime(month // 12, month % 12 + 1, 1, tzinfo=UTC)
