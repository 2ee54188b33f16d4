"""What a decision produces: a new match, its new moves, and events for Discord to hear of."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from enum import StrEnum

from provoco.core.match import Hold, Match, Result, Status
from provoco.core.times import Now
from provoco_engine import Side


class Kind(StrEnum):
    CARD = "card"  # Post the card, or bring it up to date.
    BOARD = "board"  # Post the board with this `ref` as its serial, or the result.
    REFRESH = "refresh"  # Bring the newest board's text up to date.
    REMINDER = "reminder"  # for the board whose serial is `ref`
    OFFER = "offer"  # `ref` is the offer's id.
    DECLINED = "declined"
    HELD = "held"  # Tell `side` that the game has lost its channel.
    MOVED = "moved"  # Tell `side` that the game has a new channel.
    PING = "ping"  # Tell the mover by DM of the board whose serial is `ref`.
    TAKEN_BACK = "taken back"  # `ref` moves are left.
    GIFT = "gift"  # of `ref` seconds
    AWAY = "away"  # A vacation has started by itself.
    BACK = "back"  # A vacation has ended.
    CHECK = "check"  # Ask Discord what has become of the channel whose id is `ref`.

    @property
    def collapses(self) -> bool:
        """Whether only the newest of a match's waiting events of this kind matters."""
        return self in (Kind.BOARD, Kind.REFRESH, Kind.BACK, Kind.CHECK, Kind.GIFT)


@dataclass(frozen=True, slots=True)
class Event:
    """Holds no text: a message is worded from the match as it stands when it is sent."""

    kind: Kind
    ref: int = 0
    side: Side | None = None
    """Who caused it, unless the kind says otherwise."""
    delay: float = 0


@dataclass(frozen=True, slots=True)
class Played:
    """One move, and how things stood after it. Number 0 is the opening position."""

    number: int
    text: str
    played_at: float
    white_left: float
    black_left: float
    position: str

    @staticmethod
    def last_of(match: Match, text: str) -> "Played":
        left = match.clock.white, match.clock.black
        return Played(match.moves_played, text, match.active_at, *left, match.position.text)


@dataclass(frozen=True, slots=True)
class Change:
    match: Match
    events: tuple[Event, ...] = ()
    moves: tuple[Played, ...] = ()

    def then(self, decide: Callable[[Match], "Change"]) -> "Change":
        more = decide(self.match)
        return Change(more.match, self.events + more.events, self.moves + more.moves)

    def and_tell(self, *events: Event) -> "Change":
        return replace(self, events=self.events + events)


def with_holds(match: Match, holds: frozenset[Hold], now: Now) -> Match:
    """The clock runs only while there are no holds. One that comes too late saves nobody."""
    too_late = match.clock.deadline is not None and now.uptime >= match.clock.deadline
    clock = (
        match.clock.stopped(now.uptime)
        if holds and not too_late
        else match.clock.started(now.uptime)
    )
    return replace(match, holds=holds, clock=clock)


def new_board(match: Match, now: Now) -> Change:
    """Call for a new board. Nobody's time runs until it has been delivered."""
    match = replace(match, serial=match.serial + 1, active_at=now.wall)
    holds = match.holds | {Hold.BOARD} if match.place else match.holds
    return Change(with_holds(match, holds, now), (Event(Kind.BOARD, match.serial),))


def finish(match: Match, result: Result, now: Now, by: Side | None = None) -> Change:
    """Every game ends here."""
    match = replace(
        match,
        status=Status.OVER,
        result=result,
        serial=match.serial + 1,
        active_at=now.wall,
        clock=match.clock.stopped(now.uptime),
        holds=frozenset(),
        offers=(),
        plans=(),
        expires_at=None,
    )
    return Change(match, (Event(Kind.BOARD, match.serial, by), Event(Kind.CARD)))
