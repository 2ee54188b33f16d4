"""A match with where it is posted, and what its players have been told."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from provoco.base.rules.place import Place
from provoco.base.rules.times import DAY, MINUTE, Now
from provoco.match.rules.changes import Change
from provoco.match.rules.post_kinds import EndedWithoutChannel, TimeGiven
from provoco.match.rules.state import MatchState, Status
from provoco_engine import Position

MOST_IN_WORDS = 20  # A longer excerpt is given in notation.


@dataclass(frozen=True, slots=True)
class Excerpt:
    """Some moves in a row."""

    moves: tuple[str, ...] = ()
    last: int = 0
    """The number of the last of them."""
    before: Mapping[int, Position] = field(default_factory=dict, compare=False)
    """What each was played in, by its number, once that is loaded. Not for one taken back."""

    @property
    def first(self) -> int:
        return self.last - len(self.moves) + 1

    @property
    def numbered(self) -> list[tuple[int, str]]:
        return list(enumerate(self.moves, self.first))


SHORTEST_REMINDED_TURN = 5 * MINUTE
LONG_TURN, FIRST_REMINDER_AFTER = 5 * DAY, 3 * DAY


@dataclass(frozen=True, slots=True)
class PostedBoard:
    """The newest board in a match's channel."""

    message_id: int | None = None
    moves: Excerpt = field(default_factory=Excerpt)
    """Those that it tells of."""
    is_first: bool = False
    """It is the one that introduces the game here."""
    moves_told: int | None = None
    """How many of the moves that still stand have been posted here. None before any board."""

    def rewound(self, moves_kept: int) -> "PostedBoard":
        """So that the next board tells of every move after these."""
        told = self.moves_told
        return self if told is None else replace(self, moves_told=min(told, moves_kept))


@dataclass(frozen=True, slots=True)
class Reminders:
    """Those still to come in this turn, each as the seconds that will then be left."""

    next_at: float | None = None
    then_at: float | None = None
    """A long turn has two."""
    was_renewed: bool = False
    """A gift of time does that only once a turn, or gifts would be a way to pester."""

    @staticmethod
    def for_turn(left: float) -> "Reminders":
        if left >= LONG_TURN:
            return Reminders(left - FIRST_REMINDER_AFTER, _last_reminder(left))
        return Reminders(_last_reminder(left))

    def after_one(self) -> "Reminders":
        return replace(self, next_at=self.then_at, then_at=None)

    def renewed(self, left: float) -> "Reminders":
        if self.next_at or self.was_renewed:
            return self
        return Reminders(next_at := _last_reminder(left), was_renewed=next_at is not None)


@dataclass(frozen=True, slots=True, kw_only=True)
class Match(MatchState):
    place: Place | None
    board: PostedBoard = field(default_factory=PostedBoard)
    reminders: Reminders = field(default_factory=Reminders)
    downtime_told: float = 0
    """How much of `Now.downtime` came before this game, or has been mentioned in it."""
    put_off_until: float = 0
    """The uptime until which the player to move has left it out of their round, with Later."""

    def reminded(self) -> "Match":
        return replace(self, reminders=self.reminders.after_one())


def place_of(match: Match) -> Place:
    assert match.place is not None, "this match is not played in a channel"
    return match.place


def has_new_result(before: Match, match: Match) -> bool:
    """A game has just ended, or has been annulled."""
    return match.status is Status.OVER and match.result != before.result


def brought_up_to_date(before: Match, change: Change[Match], now: Now) -> Change[Match]:
    """What follows for the posts and reminders, from whatever the rules of play have done."""
    match, turn = change.match, change.match.clock.turn
    if match.moves_played < before.moves_played:
        match = replace(match, board=match.board.rewound(match.moves_played))
    if change.moves or match.moves_played != before.moves_played:
        match = replace(match, reminders=Reminders.for_turn(match.clock.banked(turn)))
    elif any(isinstance(post, TimeGiven) and post.side is not turn for post in change.posts):
        match = replace(
            match, reminders=match.reminders.renewed(match.clock.left(turn, now.uptime))
        )
    if match.serial != before.serial and match.put_off_until:
        match = replace(match, put_off_until=0)
    change = replace(change, match=match)
    if has_new_result(before, match) and match.place and match.place.problem:
        return change.and_post(EndedWithoutChannel())
    return change


def _last_reminder(left: float) -> float | None:
    return left / 5 if left >= SHORTEST_REMINDED_TURN else None
