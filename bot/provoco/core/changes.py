"""What a decision produces: a new match, its new moves, and events for Discord to hear of."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace

from provoco.core import pauses
from provoco.core.events import Event, Kind
from provoco.core.match import Hold, Match, Offer, Result, Status
from provoco.core.times import Now
from provoco_engine import Side


@dataclass(frozen=True, slots=True)
class Played:
    """One move, and how things stood after it. Number 0 is the opening position.

    The times are those that a takeback to here would restore, so they include later gifts.
    """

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
    """Any hold stops the clock, unless the time has already run out."""
    match = pauses.end(match, now.uptime) if holds else match
    too_late = match.clock.deadline is not None and now.uptime >= match.clock.deadline
    clock = (
        match.clock.stopped(now.uptime)
        if holds and not too_late
        else match.clock.started(now.uptime)
    )
    return replace(match, holds=holds, clock=clock)


def new_board(match: Match, now: Now) -> Change:
    """Call for a new board. Nobody's time runs until it has been delivered."""
    match = replace(match, serial=match.serial + 1, active_at=now.wall, put_off_until=0)
    holds = match.holds | {Hold.BOARD} if match.place else match.holds
    return Change(with_holds(match, holds, now), (Event(Kind.BOARD, serial=match.serial),))


def offers_closed(offers: Iterable[Offer]) -> tuple[Event, ...]:
    """For offers that can no longer be answered. One that was declined has been closed already."""
    return tuple(
        Event(
            Kind.OFFER_CLOSED,
            each.by,
            offer_kind=each.kind,
            channel_id=each.channel_id,
            message_id=each.message_id,
        )
        for each in offers
        if each.message_id and not each.declined
    )


def finish(match: Match, result: Result, now: Now, by: Side | None = None) -> Change:
    """Every game ends here."""
    closed = offers_closed(match.offers)
    match = replace(
        match,
        status=Status.OVER,
        result=result,
        serial=match.serial + 1,
        active_at=match.active_at if match.result else now.wall,  # Annulling isn't playing.
        clock=match.clock.stopped(now.uptime),
        holds=frozenset(),
        offers=(),
        plans=(),
        expires_at=None,
    )
    result_post = Event(Kind.BOARD, by, serial=match.serial)
    change = Change(match, (result_post, Event(Kind.CARD, chore=True), *closed))
    return change.and_tell(Event(Kind.ENDED)) if match.place and match.place.problem else change
