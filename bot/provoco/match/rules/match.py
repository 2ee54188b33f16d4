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
    """By number, the position before each move, once loaded. A move taken back has none."""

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
    """The moves that this board reports."""
    is_first: bool = False
    """Whether this is the board that introduces the game in its channel."""
    moves_told: int | None = None
    """How many of the moves that still stand have been posted here. None before any board."""

    def rewound(self, moves_kept: int) -> "PostedBoard":
        """Count only these moves as posted, so that the next board reports all later ones."""
        told = self.moves_told
        return self if told is None else replace(self, moves_told=min(told, moves_kept))


@dataclass(frozen=True, slots=True)
class Reminders:
    """The reminders still to come in this turn, each as the seconds that will then be left."""

    next_at: float | None = None
    then_at: float | None = None
    """The second reminder, which only a long turn has."""
    was_renewed: bool = False
    """Whether this turn got an extra reminder. Gifts of time add only one, to stop pestering."""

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
    """The uptime until which the player to move has skipped this game, with Later."""

    def rewound(self, moves_kept: int) -> "Match":
        return replace(self, board=self.board.rewound(moves_kept))

    def reminded(self) -> "Match":
        return replace(self, reminders=self.reminders.after_one())


def place_of(match: Match) -> Place:
    assert match.place is not None, "this match is not played in a channel"
    return match.place


def has_new_result(before: Match, match: Match) -> bool:
    """A game has just ended, or has been annulled."""
    return match.status is Status.OVER and match.result != before.result


def brought_up_to_date(before: Match, change: Change[Match], now: Now) -> Change[Match]:
    """Add what a change implies: the moves to report again, new reminders, and any notice."""
    match, turn = change.match, change.match.clock.turn
    if match.moves_played < before.moves_played:
        match = match.rewound(match.moves_played)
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
