"""Who plays whom next on a ladder, and why anyone else has to wait."""

import math
from collections.abc import Collection, Mapping, Sequence
from enum import Enum, auto
from typing import NamedTuple

from provoco.core.challenges import MAX_GAMES
from provoco.core.ladders import Member
from provoco.core.times import WEEK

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
    """By id, for everyone else."""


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
    for one in members:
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
