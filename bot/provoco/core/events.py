"""What Discord has yet to hear of. Events wait in the outbox, and hold no text."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum, StrEnum
from typing import NamedTuple, Self

from provoco.core.rate_limits import Limit
from provoco.core.times import HOUR, MINUTE
from provoco_engine import Side


class Topic(StrEnum):
    MATCH = "match"
    TOURNAMENT = "tournament"
    LADDER = "ladder"
    DAILY_PUZZLE = "daily puzzle"


class Subject(NamedTuple):
    """What an event is about. The events of one subject are delivered in order."""

    topic: Topic
    id: int

    def __str__(self) -> str:
        return f"{self.topic} #{self.id}"


class Lane(IntEnum):
    """A subject's urgent and routine entries keep one order. The others hold up neither."""

    URGENT = 0  # Someone is waiting to see it.
    ROUTINE = 1
    CHORE = 2
    REPLAY = 3  # a chore that takes long to draw
    NEWS = 4  # It may go by DM, and so have to wait for its turn.
    WEEK = 5  # It asks after each person whom it names, which can take many seconds.


class Handling(NamedTuple):
    """How the outbox treats a kind of event."""

    topics: Sequence[Topic] = (Topic.MATCH,)
    """What it can be about. Each of these has a handler for it."""
    lane: Lane | None = None
    """With none, it is urgent if someone is waiting for it, and else routine."""
    collapses: bool = False
    """Only the newest of a subject's waiting events of this kind matters."""
    limit: Limit | None = None
    """For one that a player can cause again and again. Those past it wait, and go out as one."""
    is_personal: bool = False
    """Each side's are merged and limited apart from the other's."""
    calls_to_move: bool = False


_ALL, _COMPETITIONS = tuple(Topic), (Topic.TOURNAMENT, Topic.LADDER)
_TOURNAMENT, _LADDER = (Topic.TOURNAMENT,), (Topic.LADDER,)


class Kind(StrEnum):
    """Each with the name under which it is stored, and its handling."""

    handling: Handling

    def __new__(cls, stored: str, handling: Handling | None = None) -> Self:
        kind = str.__new__(cls, stored)
        kind._value_, kind.handling = stored, handling or Handling()
        return kind

    # Post the card, or bring it up to date.
    CARD = "card", Handling(_ALL)
    # Bring the newest board's text, a crosstable or a count up to date. A tournament may fill fast.
    REFRESH = "refresh", Handling(_ALL, collapses=True, limit=Limit(20, 30))
    # Post the board, or the result.
    BOARD = "board", Handling(collapses=True, calls_to_move=True)
    # Redraw the crowd's board.
    VOTES = "votes", Handling(collapses=True, limit=Limit(3, 30))
    # Tell the mover of the board by DM.
    PING = "ping", Handling(calls_to_move=True)
    REMINDER = "reminder", Handling(calls_to_move=True)
    # An offer needs no limit, since each can be made only once a move.
    OFFER = "offer"
    OFFER_CLOSED = "offer closed", Handling(lane=Lane.CHORE)
    DECLINED = "declined"
    TAKEN_BACK = "taken back"
    GIFT = "gift", Handling(limit=Limit(1, 10 * MINUTE), is_personal=True)
    # A vacation has started by itself, or has ended.
    AWAY = "away"
    BACK = "back", Handling(collapses=True, limit=Limit(1, HOUR), calls_to_move=True)
    # Add the replay to the result, and later close the thread.
    REPLAY = "replay", Handling(lane=Lane.REPLAY, collapses=True)
    ARCHIVE = "archive", Handling(lane=Lane.CHORE, collapses=True)

    # Ask Discord what has become of a channel, and reopen it if it is an archived thread.
    CHECK = "check", Handling((Topic.MATCH, *_COMPETITIONS), collapses=True)
    # The game has lost its channel, has ended without one, or has a new one.
    HELD = "held", Handling(lane=Lane.NEWS, collapses=True, limit=Limit(3, HOUR))
    ENDED = "ended", Handling(lane=Lane.NEWS)
    MOVED = "moved", Handling(collapses=True, limit=Limit(3, 10 * MINUTE), is_personal=True)
    # The server has no room for another thread.
    NO_THREAD = "no thread"

    # Ping those who asked to hear of open challenges.
    WANTED = "wanted", Handling(lane=Lane.CHORE)
    # Tell a challenger that their card could not be posted, or that no game came of it.
    UNPOSTED = "unposted", Handling(lane=Lane.NEWS)
    UNPLAYED = "unplayed", Handling(lane=Lane.NEWS)
    # Tell the earlier game's thread of it.
    REMATCH = "rematch"

    # Ask Discord who is still here, before games open. It waits while boards are queuing.
    ROLL_CALL = "roll call", Handling(_COMPETITIONS, Lane.CHORE, collapses=True)
    STARTED = "started", Handling(_TOURNAMENT)
    WINNERS = "winners", Handling(_TOURNAMENT)
    # Tell those in `player_ids` that they have missed too many first moves.
    NO_SHOWS = "no shows", Handling(_TOURNAMENT)
    # A game was annulled after the end.
    CORRECTED = "corrected", Handling(_TOURNAMENT)
    CALLED_OFF = "called off", Handling(_COMPETITIONS)
    # Of a competition. Tell `side`, or those in `player_ids`.
    TAKEN_OUT = "taken out", Handling((Topic.MATCH, *_COMPETITIONS))
    WEEK = "week", Handling(_LADDER, Lane.WEEK)
    # Start the crowd's next game.
    CARRY_ON = "carry on"


@dataclass(frozen=True, slots=True)
class Event:
    """Its message is worded from its subject as that stands when it is sent."""

    kind: Kind
    side: Side | None = None
    """Who caused it, unless the kind says otherwise."""
    serial: int = 0
    """Of the board that it is for."""
    offer_id: int = 0
    offer_kind: str = ""
    moves_kept: int = 0
    moves_undone: int = 0
    """By a takeback."""
    seconds_given: int = 0
    channel_id: int = 0
    """The one to check, or the one with the message to edit."""
    message_id: int = 0
    match_id: int = 0
    """The game that a tournament's correction is about."""
    player_ids: Sequence[int] = ()
    """Whom a competition's news concerns."""
    by_id: int = 0
    """Who removed them, or closed it."""
    since: float = 0
    """The date on which the week began."""
    quiet: bool = False
    """Another game's reminder has pinged the player for this one too."""
    delay: float = 0
    chore: bool = False
    """This one tells nobody anything new, so it gives way to every post that does."""

    def lane(self, urgent: bool) -> Lane:
        usual = Lane.URGENT if urgent else Lane.ROUTINE
        return self.kind.handling.lane or (Lane.CHORE if self.chore else usual)
