"""The kinds of post about a match."""

from dataclasses import dataclass, replace

from provoco.base.rules.posts import Lane, Post
from provoco.base.rules.rate_limits import Limit
from provoco.base.rules.times import HOUR, MINUTE
from provoco_engine import Side

MATCH = "match"
"""The topic of these posts in the outbox."""


class Card(Post):
    """Post the card, or bring it up to date."""

    name = "card"


class Refresh(Post):
    """Bring the newest board's text up to date, or a card that changes often."""

    name, collapses, limit = "refresh", True, Limit(20, 30)


@dataclass(frozen=True)
class NewBoard(Post):
    """Post the board, or the result."""

    name, collapses, calls_to_move, is_essential = "board", True, True, True
    serial: int = 0
    side: Side | None = None
    """Who ended the game."""


@dataclass(frozen=True)
class BoardByDm(Post):
    name, calls_to_move = "ping", True
    serial: int = 0


@dataclass(frozen=True)
class Reminder(Post):
    name, calls_to_move = "reminder", True
    serial: int = 0
    quiet: bool = False
    """Another game's reminder has pinged the player for this one too."""


@dataclass(frozen=True)
class OfferMade(Post):
    """Post an offer. This needs no limit, since each offer can be made only once a move."""

    name = "offer"
    offer_id: int


@dataclass(frozen=True)
class OfferClosed(Post):
    """Take the buttons off the notice of `side`'s offer."""

    name, lane = "offer closed", Lane.CHORE
    side: Side
    offer_kind: str
    channel_id: int
    message_id: int
    was_accepted: bool = False


@dataclass(frozen=True)
class OfferDeclined(Post):
    name = "declined"
    side: Side
    offer_id: int


@dataclass(frozen=True)
class TakenBack(Post):
    name = "taken back"
    moves_kept: int = 0
    moves_undone: int = 0


@dataclass(frozen=True)
class TimeGiven(Post):
    name, limit, is_per_side = "gift", Limit(1, 10 * MINUTE), True
    side: Side
    seconds_given: int

    def merged_with(self, later: Post) -> Post | None:
        if isinstance(later, TimeGiven) and later.side is self.side:
            return replace(self, seconds_given=self.seconds_given + later.seconds_given)
        return None


@dataclass(frozen=True)
class VacationStarted(Post):
    """Tell of a vacation that has started automatically."""

    name = "away"
    side: Side


@dataclass(frozen=True)
class VacationEnded(Post):
    name, collapses, limit, calls_to_move = "back", True, Limit(1, HOUR), True
    side: Side
    serial: int = 0


@dataclass(frozen=True)
class AddReplay(Post):
    """Add the replay to the result that has this serial."""

    name, lane, collapses = "replay", Lane.REPLAY, True
    serial: int = 0


class ArchiveThread(Post):
    name, lane, collapses = "archive", Lane.CHORE, True


@dataclass(frozen=True)
class CheckChannel(Post):
    """Ask Discord what has become of a channel, and reopen it if it is an archived thread."""

    name, collapses = "check", True
    channel_id: int = 0


class ChannelLost(Post):
    name, lane, collapses, limit = "held", Lane.NEWS, True, Limit(3, HOUR)


class EndedWithoutChannel(Post):
    name, lane = "ended", Lane.NEWS


@dataclass(frozen=True)
class ChannelChanged(Post):
    """Tell `side` where the game goes on."""

    name, collapses, limit, is_per_side = "moved", True, Limit(3, 10 * MINUTE), True
    side: Side | None = None


class NoRoomForThread(Post):
    name = "no thread"


class OpponentWanted(Post):
    """Ping those who asked to hear of open challenges."""

    name, lane = "wanted", Lane.CHORE


class ChallengeNotPosted(Post):
    name, lane = "unposted", Lane.NEWS


class ChallengeClosed(Post):
    name, lane = "unplayed", Lane.NEWS


class RematchAsked(Post):
    """Announce a rematch challenge in the earlier game's thread."""

    name = "rematch"
