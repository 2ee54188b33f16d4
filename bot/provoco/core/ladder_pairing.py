"""Who plays whom next on a ladder, and with which colours. Players are named by their ids."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import NamedTuple

from provoco.core.ladders import REST, Member
from provoco.core.times import DAY, HOUR

LATELY = 30 * DAY
# Two who finish a game are free at the same moment, and would otherwise meet nobody else.
BEFORE_A_REPEAT = REST + 23 * HOUR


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


def pairs(
    waiting: Sequence[Member],
    history: History,
    blocked: Collection[frozenset[int]],
    has_others: bool,
    seated: Collection[tuple[int, int]],
) -> Iterator[tuple[Member, Member]]:
    """White and Black, with nobody twice. `has_others`: more than two members are around.

    `seated` is White and Black in competitions' games, whose moves a reversed game could copy.
    """
    queue = sorted(waiting, key=lambda member: (member.free_at, member.player.id))
    spare_whites: Counter[int] = Counter()
    for (white, black), meetings in history.items():
        spare_whites[white] += meetings.played
        spare_whites[black] -= meetings.played

    def may_meet(one: Member, other: Member) -> bool:
        meetings, (white, black) = _between(history, one, other), coloured(one, other)
        return not (
            any(each.under_way or (has_others and each.ago < BEFORE_A_REPEAT) for each in meetings)
            or frozenset((one.player.id, other.player.id)) in blocked
            or (black.player.id, white.player.id) in seated
        )

    def appeal(one: Member, other: Member) -> tuple[float, float]:
        ago = min(LATELY, *(each.ago for each in _between(history, one, other)))
        return ago, -abs(one.rating - other.rating)

    def claim_to_black(one: Member, other: Member) -> tuple[int, ...]:
        as_white = _between(history, one, other)[0]
        return as_white.played, as_white.latest_played, spare_whites[one.player.id]

    def coloured(one: Member, other: Member) -> tuple[Member, Member]:
        swap = claim_to_black(one, other) > claim_to_black(other, one)
        return (other, one) if swap else (one, other)

    while queue:
        first = queue.pop(0)
        if able := [each for each in queue if may_meet(first, each)]:
            second = max(able, key=lambda each: appeal(first, each))
            queue = [each for each in queue if each is not second]
            yield coloured(first, second)


def seconds_until_a_repeat(history: History) -> Iterator[float]:
    """For each pair that has met too lately."""
    return (BEFORE_A_REPEAT - each.ago for each in history.values() if each.ago < BEFORE_A_REPEAT)


def _between(history: History, one: Member, other: Member) -> tuple[Meetings, Meetings]:
    """With `one` as White, and as Black."""
    ids = one.player.id, other.player.id
    return history.get(ids, _NEVER), history.get(ids[::-1], _NEVER)
