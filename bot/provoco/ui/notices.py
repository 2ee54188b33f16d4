"""The short messages between boards. Each gives None if events have overtaken it."""

from provoco.core.changes import Event, Kind
from provoco.core.match import Loss, Match, Status
from provoco.core.places import place_of
from provoco.core.players import Player
from provoco.core.times import Now, in_words
from provoco.ui import boards, wording
from provoco.ui.screen import Screen
from provoco_engine import Side

_LOSSES = {
    Loss.DELETED: "its channel was deleted. Continue it from /games in another one",
    Loss.LOCKED: "its thread was locked. Ask a moderator to unlock it, or to move it from /games",
    Loss.SHUT_OUT: "I can't post in its channel. Continue it from /games in another one",
}


def notice(match: Match, event: Event, now: Now) -> Screen | None:
    if match.status is not Status.PLAYING:
        return None
    if event.kind is Kind.REMINDER:
        return _reminder(match, now) if event.ref == match.serial else None
    assert event.side is not None
    actor, other = wording.name(match.player(event.side)), match.player(event.side.other)
    offer = next((offer for offer in match.offers if offer.id == event.ref), None)
    where = wording.title(match)
    if event.kind is Kind.OFFER and offer and not offer.declined:
        headline = f"{wording.mention(other)}, {actor} offers a {offer.kind} in {where}"
        return Screen(headline=headline, pings=[other], rows=[boards.offer_buttons(match, offer)])
    if event.kind is Kind.DECLINED and offer:
        return Screen(headline=f"{actor} declined the {offer.kind} in {where}. Play on.")
    return None


def held(match: Match, side: Side) -> Screen | None:
    loss = place_of(match).loss
    if match.status is not Status.PLAYING or loss is None:
        return None
    return _to(
        match.player(side),
        f"{wording.title(match)} is on hold: {_LOSSES[loss]}. "
        "The clocks are stopped, and the game closes after 30 days without a channel.",
    )


def _reminder(match: Match, now: Now) -> Screen:
    side = match.position.turn
    mover, left = match.player(side), in_words(match.clock.left(side, now.uptime))
    if match.clock.control.timed:
        warning = f"you have {left} left to move in {wording.title(match)}"
    else:
        warning = f"{wording.title(match)} will close in {left} unless you move"
    return Screen(
        boards.clock_line(match, now) or "",
        rows=[boards.board_buttons(match)],
        headline=f"{wording.mention(mover)}, {warning}",
        pings=[mover],
    )


def _to(player: Player, words: str) -> Screen:
    return Screen(headline=f"{wording.mention(player)}, {words}", pings=[player])
