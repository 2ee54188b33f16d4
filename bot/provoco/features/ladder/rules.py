"""A ladder: a competition with no end, and who plays whom next on it."""

import math
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

from provoco.base.rules.place import Place
from provoco.base.rules.players import Player
from provoco.base.rules.times import WEEK, WallTime
from provoco.competition import rules as competition_rules
from provoco.competition.rules import Seat
from provoco.match.rules.challenges import MAX_GAMES
from provoco.match.rules.clocks import TimeControl
from provoco.match.rules.competition import Competition
from provoco.match.rules.ratings import Rating
from provoco.match.rules.state import Ending, Result
from provoco_engine import Position, Side
from provoco_engine.errors import Refusal
from provoco_engine.game import Variant
from provoco_engine.text import Text, Words

USUAL_AT_ONCE, MOST_AT_ONCE = 2, 3


class LadderCompetition(Competition):
    topic, table, column, emblem = "ladder", "ladders", "ladder_id", "🪜"
    is_unfinished = "is_open"

    def plain_title(self, variant: Variant) -> Text:
        return Text("{game} ladder", game=variant.title)

    def cost_of_cancelling(self, opponent: Words) -> Text:
        return Text("Nobody will win or lose. If you're on the ladder, it takes you off.")


@dataclass(frozen=True, slots=True)
class Ladder:
    id: int
    place: Place
    opening: Position
    control: TimeControl
    gives_handicaps: bool
    week_began: WallTime
    """The start of the week that the next weekly post sums up."""
    starter_id: int | None
    is_open: bool = True

    @property
    def competition(self) -> Competition:
        return LadderCompetition(self.id)

    @property
    def game(self) -> str:
        return self.opening.variant.name

    def require_open(self) -> None:
        if not self.is_open:
            raise Refusal(Text("That ladder is closed. Start it again with /ladder."))


@dataclass(frozen=True, slots=True)
class Member:
    player: Player
    at_once: int
    """How many ladder games they want at a time, or 0 if they haven't said."""
    free_at: float
    """The uptime since which they have waited. It lies ahead if they can't be reached."""
    rating: float
    on_vacation: bool = False
    here: Sequence[Seat] = ()
    """Their games under way on this ladder."""
    anywhere: Sequence[Seat] = ()

    @property
    def keeps_someone_waiting(self) -> bool:
        return any(each.keeps_opponent_waiting for each in self.anywhere)

    @property
    def is_idle(self) -> bool:
        return not competition_rules.seats_taken(self.here)

    @property
    def has_room(self) -> bool:
        return competition_rules.seats_taken(self.here) < (self.at_once or USUAL_AT_ONCE)

    @property
    def could_make_room(self) -> bool:
        """Whether they can take an extra game, against someone who would otherwise have none."""
        return competition_rules.seats_taken(self.here) < (self.at_once or MOST_AT_ONCE)


class LadderRow(NamedTuple):
    player: Player
    rating: Rating | None


def suits(control: TimeControl) -> bool:
    """Whether a ladder can use this clock: games begin unannounced, and absentees must time out."""
    return control.by_correspondence and control.timed


def dropped_by(result: Result) -> Side | None:
    """Whom this result takes off the ladder."""
    if result.ending is Ending.TIME and result.winner:
        return result.winner.other
    return result.cancelled_by


# Two who finish a game are free at the same moment, and would otherwise meet nobody else.
FRESH_AFTER = 2 * WEEK

Pair = frozenset[int]
"""Two players' ids."""


class Meeting(NamedTuple):
    """A pair's latest game on the ladder."""

    ago: float = math.inf
    under_way: bool = False


class Wait(Enum):
    """Why a member gets no new game now."""

    ON_VACATION = auto()
    KEEPS_SOMEONE_WAITING = auto()
    TOO_MANY_GAMES = auto()  # on the whole bot
    OUT_OF_REACH = auto()  # They couldn't write where it would be played.
    HAS_ENOUGH = auto()
    ALONE = auto()
    PLAYING_EVERYONE = auto()
    MET_LATELY = auto()
    NOBODY_FREE = auto()


class Pairings(NamedTuple):
    pairs: list[tuple[Member, Member]]
    """Nobody is in two."""
    waits: dict[int, Wait]
    """Why each unpaired member waits, by player id."""


def pair_up(
    members: Sequence[Member], met: Mapping[Pair, Meeting], blocked: Collection[Pair], uptime: float
) -> Pairings:
    def meeting(one: Member, other: Member) -> Meeting:
        return met.get(_pair(one, other), Meeting())

    def is_free_for(one: Member, other: Member) -> bool:
        has_room = other.could_make_room if one.is_idle else other.has_room
        return has_room and _pair(one, other) not in blocked and not meeting(one, other).under_way

    waits = {each.player.id: wait for each in members if (wait := _own_wait(each, uptime))}
    unpaired = {each.player.id: each for each in members if each.player.id not in waits}
    pairs = []
    for one in sorted(members, key=lambda each: each.free_at):  # whoever has waited longest
        if one.player.id not in unpaired:
            continue
        others = [each for each in members if each is not one]
        free = [each for each in unpaired.values() if each is not one and is_free_for(one, each)]
        fresh = [each for each in free if meeting(one, each).ago >= FRESH_AFTER]
        if not one.has_room:
            waits[one.player.id] = Wait.HAS_ENOUGH
        elif choices := fresh or (free if one.is_idle else []):
            other = min(choices, key=lambda each: abs(one.rating - each.rating))
            pairs.append((one, other))
            del unpaired[one.player.id], unpaired[other.player.id]
            waits.pop(other.player.id, None)
        elif not others:
            waits[one.player.id] = Wait.ALONE
        elif all(meeting(one, each).under_way for each in others):
            waits[one.player.id] = Wait.PLAYING_EVERYONE
        else:
            waits[one.player.id] = Wait.MET_LATELY if free else Wait.NOBODY_FREE
    return Pairings(pairs, waits)


def _own_wait(member: Member, uptime: float) -> Wait | None:
    if member.on_vacation:
        return Wait.ON_VACATION
    if member.keeps_someone_waiting:
        return Wait.KEEPS_SOMEONE_WAITING
    if len(member.anywhere) >= MAX_GAMES:
        return Wait.TOO_MANY_GAMES
    return Wait.OUT_OF_REACH if member.free_at > uptime else None


def _pair(one: Member, other: Member) -> Pair:
    return frozenset((one.player.id, other.player.id))
