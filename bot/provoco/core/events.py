"""What Discord has yet to hear of. Events wait in the outbox, and hold no text."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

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


class Kind(StrEnum):
    CARD = "card"  # Post the card, or bring it up to date.
    BOARD = "board"  # Post the board, or the result.
    REFRESH = "refresh"  # Bring the newest board's text, a crosstable or a count up to date.
    VOTES = "votes"  # Redraw the crowd's board.
    REMINDER = "reminder"
    OFFER = "offer"
    OFFER_CLOSED = "offer closed"  # Take the buttons off an offer's notice.
    DECLINED = "declined"
    HELD = "held"  # Tell the players that the game has lost its channel.
    ENDED = "ended"  # Tell the players the result of a game that has no channel.
    MOVED = "moved"  # Tell `side` that the game has a new channel.
    PING = "ping"  # Tell the mover of the board by DM.
    TAKEN_BACK = "taken back"
    GIFT = "gift"
    AWAY = "away"  # A vacation has started by itself.
    BACK = "back"  # A vacation has ended.
    CHECK = "check"  # Ask Discord what has become of a channel.
    ROLL_CALL = "roll call"  # Ask Discord who is still here, before a competition opens games.
    STARTED = "started"  # Tell a tournament's players.
    WINNERS = "winners"  # A tournament is over.
    CORRECTED = "corrected"  # A game of a finished tournament has been annulled.
    CALLED_OFF = "called off"  # Tell the players of a tournament or a ladder.
    TAKEN_OUT = "taken out"  # of a competition. Tell `side`, or those in `player_ids`.
    MONTH = "month"  # Sum up a ladder's month.
    REPLAY = "replay"  # Add the replay to the result.
    ARCHIVE = "archive"  # Close a finished game's thread.
    WANTED = "wanted"  # Ping those who asked to hear of open challenges.
    UNPOSTED = "unposted"  # Tell a challenger that their card could not be posted.
    UNPLAYED = "unplayed"  # Tell a challenger that no game came of it.
    REMATCH = "rematch"  # Tell the earlier game's thread of it.
    NO_THREAD = "no thread"  # The server has no room for another thread.

    @property
    def collapses(self) -> bool:
        """Whether only the newest of a subject's waiting events of this kind matters."""
        return self in (
            Kind.BOARD,
            Kind.REFRESH,
            Kind.VOTES,
            Kind.BACK,
            Kind.CHECK,
            Kind.ROLL_CALL,
            Kind.HELD,
            Kind.MOVED,
            Kind.REPLAY,
            Kind.ARCHIVE,
        )

    @property
    def is_personal(self) -> bool:
        """Whether each side's events of this kind are merged and limited apart from the other's."""
        return self in (Kind.GIFT, Kind.MOVED)

    @property
    def is_news(self) -> bool:
        """Whether it is for certain people, and goes wherever they can be reached."""
        return self in (Kind.HELD, Kind.ENDED, Kind.UNPOSTED, Kind.UNPLAYED)

    @property
    def calls_to_move(self) -> bool:
        return self in (Kind.BOARD, Kind.PING, Kind.REMINDER, Kind.BACK)


@dataclass(frozen=True, slots=True)
class Event:
    """Its message is worded from its subject as that stands when it is sent."""

    kind: Kind
    side: Side | None = None
    """Who caused it, unless the kind says otherwise."""
    serial: int = 0
    """Of the board that it is for."""
    offer_id: int = 0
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
    month: int = 0
    quiet: bool = False
    """Another game's reminder has pinged the player for this one too."""
    delay: float = 0
    chore: bool = False
    """It tells nobody anything new, so it gives way to every post that does."""
