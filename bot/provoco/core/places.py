"""A match and its channel: boards arriving there, and the channel being lost."""

from collections.abc import Iterable
from dataclasses import replace
from enum import Enum, auto

from provoco.core import challenges
from provoco.core.changes import Change, finish, new_board, with_holds
from provoco.core.events import Event, Kind
from provoco.core.match import ChannelProblem, Ending, Excerpt, Hold, Match, Place, Result, Status
from provoco.core.play import both_have_moved
from provoco.core.powers import Actor, Power
from provoco.core.times import DAY, GRACE, HOUR, Now
from provoco_engine import Side
from provoco_engine.errors import Refusal
from provoco_engine.text import Text

CLOSE_AFTER = 30 * DAY
TRY_AGAIN_AFTER = 6 * HOUR
ARCHIVE_AFTER = 23 * HOUR  # Buttons may fail in an archived thread, so Rematch gets most of a day.


class NoChannel(Exception):
    """A match turns out to have nowhere to be played."""

    def __init__(self, problem: ChannelProblem) -> None:
        super().__init__(problem)
        self.problem = problem


class ChannelState(Enum):
    """How a channel looks from the gateway, if it isn't plainly lost."""

    USABLE = auto()
    UNKNOWN = auto()  # Only asking can tell, since an archived thread isn't in the cache.


def place_of(match: Match) -> Place:
    assert match.place is not None, "this match is not played in a channel"
    return match.place


def awaits_board(match: Match, serial: int) -> bool:
    """Whether the board or result with this serial is the newest, and is still to be posted."""
    delivered = match.status is Status.PLAYING and Hold.BOARD not in match.holds
    return serial == match.serial and not delivered


def board_delivered(
    match: Match, shown: Match, board_id: int, now: Now, told: Excerpt | None = None
) -> Change:
    """`shown` is the match as it stood on that board, and `told` the moves that it told of."""
    place = replace(
        place_of(match),
        board_id=board_id,
        board_moves=told or Excerpt(last=shown.moves_played),
        board_is_first=place_of(shown).moves_told is None,
        moves_told=shown.moves_played,
    )
    if shown.serial != match.serial:
        return Change(replace(match, place=place))
    if match.status is not Status.PLAYING:
        return Change(replace(match, place=place), _after_the_result(match))
    match = replace(match, place=replace(place, problem=None), expires_at=None)
    change = Change(with_holds(match, match.holds_after_board, now))
    by_dm = match.player(match.position.turn).settings.pings == "dm"
    return change.and_tell(Event(Kind.PING, serial=match.serial)) if by_dm else change


def board_deleted(match: Match, shown: Match, now: Now) -> Change:
    """Someone deleted the newest board, so the next one must list its moves again."""
    place = place_of(match)
    if place.board_is_first:
        match = replace(match, place=replace(place, moves_told=None))
    else:
        match = rewound(match, place.board_moves.first - 1)
    return new_board(match, now) if match.serial == shown.serial else Change(match)


def rewound(match: Match, moves_kept: int) -> Match:
    """Have the next board tell of every move after these."""
    place = match.place
    if place is None or place.moves_told is None:
        return match
    return replace(match, place=replace(place, moves_told=min(place.moves_told, moves_kept)))


def _after_the_result(match: Match) -> tuple[Event, ...]:
    place, chores = place_of(match), []
    if both_have_moved(match):
        chores.append(Event(Kind.REPLAY, serial=match.serial))
    if match.kind.takes_votes and match.was_played_out:
        chores.append(Event(Kind.CARRY_ON))
    if place.channel_id != place.parent_id:
        chores.append(Event(Kind.ARCHIVE, delay=ARCHIVE_AFTER))
    return tuple(chores)


def hold_without_channel(match: Match, problem: ChannelProblem, now: Now) -> Change:
    """Hold a game whose channel can't be used, and tell its players the first time."""
    if match.status is not Status.PLAYING:
        return Change(match)
    place = place_of(match)
    events = [] if place.problem else [Event(Kind.HELD)]
    if problem is not ChannelProblem.DELETED:
        events.append(Event(Kind.BOARD, serial=match.serial, delay=TRY_AGAIN_AFTER))
    closes_at = match.expires_at or now.after(CLOSE_AFTER)
    match = replace(match, place=replace(place, problem=problem), expires_at=closes_at)
    return Change(
        with_holds(match, match.holds | {Hold.BOARD, Hold.NO_CHANNEL}, now), tuple(events)
    )


def undelivered(match: Match, event: Event, problem: ChannelProblem | None, now: Now) -> Change:
    """No clock may run on a player whom we can't show the board, or can't remind."""
    if event.kind is Kind.CARD and match.status is Status.CHALLENGE and not place_of(match).card_id:
        return Change(challenges.close(match, Ending.NO_CHANNEL).match, (Event(Kind.UNPOSTED),))
    if event.kind is Kind.BOARD and event.serial == match.serial:
        return hold_without_channel(match, problem or ChannelProblem.SHUT_OUT, now)
    if event.kind is Kind.TAKEN_BACK:
        return Change(rewound(match, event.moves_kept))
    was_reminder = event.kind is Kind.REMINDER and event.serial == match.serial
    was_check = event.kind is Kind.CHECK and event.channel_id == place_of(match).channel_id
    return (
        hold_without_channel(match, problem, now)
        if problem and (was_reminder or was_check)
        else Change(match)
    )


def channel_seen(match: Match, seen: ChannelProblem | ChannelState, now: Now) -> Change:
    if seen is ChannelState.USABLE:
        return try_again(match)
    if seen is ChannelState.UNKNOWN:
        return Change(match, (Event(Kind.CHECK, channel_id=place_of(match).channel_id or 0),))
    return hold_without_channel(match, seen, now)


def has_changed(place: Place, seen: ChannelProblem | ChannelState) -> bool:
    return place.problem is not ChannelProblem.DELETED and seen is not (
        place.problem or ChannelState.USABLE
    )


def try_again(match: Match) -> Change:
    """The channel looks usable again. The game goes on once a board has arrived there."""
    lost = match.status is Status.PLAYING and place_of(match).problem
    return Change(match, (Event(Kind.BOARD, serial=match.serial),) if lost else ())


def relocate(match: Match, actor: Actor, place: Place, now: Now) -> Change:
    was = place_of(match)
    if match.status is not Status.PLAYING or was.problem is None:
        raise Refusal(
            Text("Game #{number} isn't waiting for a channel. Find it in /watch.", number=match.id)
        )
    if not actor.may(Power.CONTINUE_ANY_GAME):
        if match.kind.takes_votes:
            actor.require(Power.START)
        else:
            match.acting_side(actor.player)
    if place.channel_id == was.channel_id:  # Anywhere else, the boards list every move again.
        place = replace(
            place,
            board_id=was.board_id,
            board_moves=was.board_moves,
            board_is_first=was.board_is_first,
            moves_told=was.moves_told,
        )
    if match.competition and place.parent_id != was.parent_id:
        match = match.in_competition(replace(match.competition, name=""))
    # Whatever their settings, since their clock may be about to run in a place new to them.
    others = (side for side in Side if side is not match.side_of(actor.player))
    return _moved(match, place, others, now)


def carry_on(match: Match, place: Place, now: Now) -> Change:
    if match.status is not Status.PLAYING or place_of(match).problem is not ChannelProblem.DELETED:
        return Change(match)
    pinged_by_board = match.position.turn if match.mover.settings.pings != "off" else None
    return _moved(match, place, (side for side in Side if side is not pinged_by_board), now)


def _moved(match: Match, place: Place, told: Iterable[Side], now: Now) -> Change:
    news = [Event(Kind.MOVED, side=side) for side in told if match.kind.has_clocks]
    match = replace(match, place=place, expires_at=None, holds=match.holds - {Hold.NO_CHANNEL})
    return new_board(match, now).and_tell(*news, Event(Kind.CARD, chore=True))


def outage(match: Match, unavailable: bool, now: Now) -> Change:
    if match.status is not Status.PLAYING:
        return Change(match)
    if not unavailable:
        return Change(with_holds(match, match.holds - {Hold.OUTAGE}, now))
    began = now.earlier(GRACE)  # We hear of it some time after it begins.
    return Change(with_holds(match, match.holds | {Hold.OUTAGE}, began))


def bot_removed(match: Match, now: Now) -> Change:
    """Close a game or a challenge. Nothing can be posted about it."""
    if match.status is Status.CHALLENGE:
        return Change(challenges.close(match, Ending.BOT_REMOVED).match)
    if match.status is Status.PLAYING:
        return Change(finish(match, Result(Ending.BOT_REMOVED), now).match)
    return Change(match)
