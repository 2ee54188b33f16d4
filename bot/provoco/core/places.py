"""A match and its channel: boards arriving there, and the channel being lost."""

from dataclasses import replace

from provoco.core.changes import Change, Event, Kind, with_holds
from provoco.core.match import Hold, Loss, Match, Place, Status
from provoco.core.times import DAY, HOUR, Now
from provoco_engine import Side

CLOSE_AFTER = 30 * DAY
TRY_AGAIN_AFTER = 6 * HOUR


def place_of(match: Match) -> Place:
    assert match.place is not None, "this match is not played in a channel"
    return match.place


def board_delivered(match: Match, serial: int, board_id: int, words: str, now: Now) -> Change:
    place = replace(place_of(match), board_id=board_id, board_words=words)
    if match.status is not Status.PLAYING or serial != match.serial:
        return Change(replace(match, place=place))
    match = replace(match, place=replace(place, loss=None), expires_at=None)
    return Change(with_holds(match, match.holds - {Hold.BOARD, Hold.PLACE}, now))


def lose(match: Match, loss: Loss, now: Now) -> Change:
    """Hold a game whose channel can't be used, and tell its players the first time."""
    if match.status is not Status.PLAYING:
        return Change(match)
    place = place_of(match)
    events = [] if place.loss else [Event(Kind.HELD, side=side) for side in Side]
    if loss is not Loss.DELETED:
        events.append(Event(Kind.BOARD, match.serial, delay=TRY_AGAIN_AFTER))
    # Deleting a locked thread must not get round the moderator who locked it.
    loss = Loss.LOCKED if place.loss is Loss.LOCKED else loss
    closes_at = match.expires_at or now.uptime + CLOSE_AFTER
    match = replace(match, place=replace(place, loss=loss), expires_at=closes_at)
    return Change(with_holds(match, match.holds | {Hold.BOARD, Hold.PLACE}, now), tuple(events))
