"""The short messages between boards. Each gives None if events have overtaken it."""

from collections.abc import Callable
from dataclasses import replace

from provoco.core.events import Event, Kind
from provoco.core.match import Hold, Loss, Match, Status
from provoco.core.places import place_of
from provoco.core.players import Player
from provoco.core.times import Now, in_words
from provoco.ui.messages import boards, wording
from provoco.ui.messages.screen import Screen
from provoco_engine import Side

_LOSSES = {
    Loss.DELETED: "its channel was deleted. Continue it from /games in another one",
    Loss.LOCKED: "its thread was locked. Ask a moderator to unlock it, or to move it from /games",
    Loss.SHUT_OUT: "I can't post in its channel. Continue it from /games in another one",
}


def notice(match: Match, event: Event, now: Now) -> Screen | None:
    return _NOTICES[event.kind](match, event, now) if match.status is Status.PLAYING else None


def held(match: Match, side: Side) -> Screen | None:
    loss = place_of(match).loss
    if match.status is not Status.PLAYING or loss is None:
        return None
    return _to(
        match.player(side),
        f"{wording.title(match)} is on hold: {_LOSSES[loss]}. "
        "The clocks are stopped, and the game closes after 30 days without a channel.",
    )


def moved(match: Match, side: Side) -> Screen | None:
    if match.status is not Status.PLAYING:
        return None
    told = _to(match.player(side), f"{wording.title(match)} has a new channel, and is on again.")
    return replace(told, text=f"Play on in {wording.link(match)}.")


def ended(match: Match, side: Side) -> Screen:
    """For a game that has no channel to show its result in."""
    verdict = wording.verdict(match)
    return _to(match.player(side), f"{wording.title(match)} is over. {verdict} You can /export it.")


def _reminder(match: Match, event: Event, now: Now) -> Screen | None:
    if event.serial != match.serial:
        return None
    left, title = in_words(match.clock.left(match.position.turn, now.uptime)), wording.title(match)
    if match.clock.control.timed:
        return _call_mover(match, f"you have {left} left to move in {title}", now)
    return _call_mover(match, f"{title} will close in {left} unless you move", now)


def _ping(match: Match, event: Event, now: Now) -> Screen | None:
    return (
        _call_mover(match, boards.your_move(match), now) if event.serial == match.serial else None
    )


def _offer(match: Match, event: Event, _: Now) -> Screen | None:
    offer = next((offer for offer in match.offers if offer.id == event.offer_id), None)
    if offer is None or offer.declined:
        return None
    words = f"{boards.offer_words(match, offer)} in {wording.title(match)}"
    return replace(
        _to(match.player(offer.by.other), words), rows=[boards.offer_buttons(match, offer)]
    )


def _declined(match: Match, event: Event, _: Now) -> Screen | None:
    offer = next((offer for offer in match.offers if offer.id == event.offer_id), None)
    if offer is None:
        return None
    who = wording.name(_actor(match, event))
    return Screen(headline=f"{who} declined the {offer.kind} in {wording.title(match)}. Play on.")


def _taken_back(match: Match, event: Event, _: Now) -> Screen:
    move = event.moves_kept + 1
    return Screen(headline=f"Takeback agreed. {wording.title(match)} goes on from move {move}.")


def _gift(match: Match, event: Event, _: Now) -> Screen:
    who = wording.name(_actor(match, event))
    gift = in_words(event.seconds_given)
    return Screen(headline=f"{who} gave their opponent {gift} more in {wording.title(match)}.")


def _away(match: Match, event: Event, _: Now) -> Screen:
    words = f"time was short in {wording.title(match)}, so your vacation has started."
    return _to(_actor(match, event), f"{words} End it with /vacation.")


def _back(match: Match, event: Event, now: Now) -> Screen | None:
    if match.holds & {Hold.WHITE_AWAY, Hold.BLACK_AWAY}:
        return None
    who = wording.name(_actor(match, event))
    return _call_mover(
        match, f"{who}'s vacation is over. It's your move in {wording.title(match)}", now
    )


_NOTICES: dict[Kind, Callable[[Match, Event, Now], Screen | None]] = {
    Kind.REMINDER: _reminder,
    Kind.PING: _ping,
    Kind.OFFER: _offer,
    Kind.DECLINED: _declined,
    Kind.TAKEN_BACK: _taken_back,
    Kind.GIFT: _gift,
    Kind.AWAY: _away,
    Kind.BACK: _back,
}


def _actor(match: Match, event: Event) -> Player:
    assert event.side is not None
    return match.player(event.side)


def _call_mover(match: Match, words: str, now: Now) -> Screen:
    text = wording.lines(
        wording.link(match), boards.clock_line(match, now), boards.downtime_line(match, now)
    )
    return replace(
        _to(match.player(match.position.turn), words), text=text, rows=[boards.board_buttons(match)]
    )


def _to(player: Player, words: str) -> Screen:
    return Screen(headline=f"{wording.mention(player)}, {words}", pings=[player])
