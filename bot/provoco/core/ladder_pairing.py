"""Who plays whom next on a ladder, and with which colours. Players are named by their ids."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from typing import NamedTuple

from provoco.core.ladders import Member
from provoco.core.times import DAY, WEEK

LATELY = 30 * DAY
# Two who finish a game are free at the same moment, and would otherwise meet nobody else.
FRESH_AFTER = 2 * WEEK


class Meetings(NamedTuple):
    """A ladder's games in which one member had White against another."""

    played: int = 0
    """Not those that were cancelled, or cancelling would be a way to dodge a colour."""
    latest_played: int = 0
    """The id of the last of those."""
    ago: float = LATELY
    """The seconds since the last of them all ended."""
    under_way: bool = False


History = Mapping[tuple[int, int], Meetings]
"""By White and Black."""

_NEVER = Meetings()


@dataclass(frozen=True)
class Matchmaker:
    members: Sequence[Member]
    history: History
    blocked: Collection[frozenset[int]]
    seated: Collection[tuple[int, int]]
    """White and Black in games under way, whose moves a reversed game could copy."""
    uptime: float

    def pairs(self) -> Iterator[tuple[Member, Member]]:
        """White and Black, with nobody twice. The idle come first, and then the longest waiting."""
        queue = [each for each in self.members if each.is_available(self.uptime)]
        queue.sort(key=lambda each: (not each.is_idle, each.free_at, each.player.id))
        while queue:
            first = queue.pop(0)
            if first.has_room and (able := [each for each in queue if self._may_meet(first, each)]):
                second = max(able, key=partial(self._appeal, first))
                queue = [each for each in queue if each is not second]
                yield self._coloured(first, second)

    def are_playing(self, one: Member, other: Member) -> bool:
        return any(each.under_way for each in self._between(one, other))

    def are_fresh(self, one: Member, other: Member) -> bool:
        return self._last_met(one, other) >= FRESH_AFTER

    def _may_meet(self, first: Member, other: Member) -> bool:
        if first.is_idle:
            suits = other.could_make_room
        else:
            suits = other.has_room and self.are_fresh(first, other)
        if not suits or self.are_playing(first, other):
            return False
        white, black = (each.player.id for each in self._coloured(first, other))
        return frozenset((white, black)) not in self.blocked and (black, white) not in self.seated

    def _appeal(self, first: Member, other: Member) -> tuple[float, ...]:
        gap = abs(first.rating - other.rating)
        return self.are_fresh(first, other), other.has_room, self._last_met(first, other), -gap

    def _coloured(self, one: Member, other: Member) -> tuple[Member, Member]:
        """As in any game that they have under way elsewhere, and else in turn."""
        swap = self._claim_to_black(one, other) > self._claim_to_black(other, one)
        return (other, one) if swap else (one, other)

    def _claim_to_black(self, one: Member, other: Member) -> tuple[int, ...]:
        as_white = self._between(one, other)[0]
        has_black = (other.player.id, one.player.id) in self.seated
        return has_black, as_white.played, as_white.latest_played, self._spare_whites[one.player.id]

    @cached_property
    def _spare_whites(self) -> Counter[int]:
        spare: Counter[int] = Counter()
        for (white, black), meetings in self.history.items():
            spare[white] += meetings.played
            spare[black] -= meetings.played
        return spare

    def _last_met(self, one: Member, other: Member) -> float:
        return min(LATELY, *(each.ago for each in self._between(one, other)))

    def _between(self, one: Member, other: Member) -> tuple[Meetings, Meetings]:
        """With `one` as White, and as Black."""
        ids = one.player.id, other.player.id
        return self.history.get(ids, _NEVER), self.history.get(ids[::-1], _NEVER)
