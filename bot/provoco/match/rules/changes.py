"""What a decision produces: a new match, its new moves, and posts for Discord to hear of."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from typing import Generic

from provoco.base.rules.posts import Post
from provoco.base.rules.times import Now
from provoco.match.rules import pauses
from provoco.match.rules.post_kinds import Card, NewBoard, OfferClosed
from provoco.match.rules.state import (
    Ending,
    Hold,
    MatchState,
    Offer,
    OfferKind,
    Result,
    State,
    Status,
)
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
    def last_of(match: MatchState, text: str) -> "Played":
        left = match.clock.white, match.clock.black
        return Played(match.moves_played, text, match.active_at, *left, match.position.text)


@dataclass(frozen=True, slots=True)
class Change(Generic[State]):
    match: State
    posts: tuple[Post, ...] = ()
    moves: tuple[Played, ...] = ()

    def then(self, decide: Callable[[State], "Change[State]"]) -> "Change[State]":
        more = decide(self.match)
        return Change(more.match, self.posts + more.posts, self.moves + more.moves)

    def and_post(self, *posts: Post) -> "Change[State]":
        return Change(self.match, self.posts + posts, self.moves)


def with_holds(match: State, holds: frozenset[Hold], now: Now) -> State:
    """Set a match's holds. Any hold stops the clock, unless the time has already run out."""
    match = pauses.end(match, now.uptime) if holds else match
    too_late = match.clock.deadline is not None and now.uptime >= match.clock.deadline
    clock = (
        match.clock.stopped(now.uptime)
        if holds and not too_late
        else match.clock.started(now.uptime)
    )
    return replace(match, holds=holds, clock=clock)


def new_board(match: State, now: Now) -> Change[State]:
    """Call for a new board. Nobody's time runs until it has been delivered."""
    match = replace(match, serial=match.serial + 1, active_at=now.wall)
    holds = match.holds | {Hold.BOARD} if match.kind.is_watched else match.holds
    return Change(with_holds(match, holds, now), (NewBoard(serial=match.serial),))


def offers_closed(offers: Iterable[Offer], accepted: OfferKind | None = None) -> tuple[Post, ...]:
    """The posts that take the buttons off these offers. A declined one has lost them already."""
    return tuple(
        OfferClosed(
            each.by,
            offer_kind=each.kind,
            channel_id=each.channel_id,
            message_id=each.message_id,
            was_accepted=each.kind is accepted,
        )
        for each in offers
        if each.message_id and not each.declined
    )


def finish(match: State, result: Result, now: Now, by: Side | None = None) -> Change[State]:
    """Every game ends here."""
    closed = offers_closed(
        match.offers, OfferKind.DRAW if result.ending is Ending.AGREEMENT else None
    )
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
    result_post = NewBoard(match.serial, by)
    return Change(match, (result_post, Card(chore=True), *closed))
