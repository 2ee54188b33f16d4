"""How the computer judges a position of Impedio: above all, by what it costs to cross the board."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate, pairwise
from typing import NamedTuple

from provoco_engine.evaluation import DECIDED, Evaluation, Features
from provoco_engine.games.impedio.rules import (
    BOARD,
    CONNECTED,
    NE,
    NW,
    OPEN,
    REACH,
    SE,
    SW,
    N,
    S,
    State,
)
from provoco_engine.values import Step

FAR = 14  # A connection that costs this much is as good as impossible.
DEAREST = 10  # The computer tells no dearer ones apart.
COSTS = DEAREST + 1
WAYS, COUNTS = 6, 17
MOST_PATHS, MOST_SIDES, LARGEST_GROUP = 19, 3, 15
# The side to move has a table of weights, and so has the other. Each has these parts, in order.
WAY = 0  # each way across, by its cost
COUNT = WAY + WAYS * COSTS  # each of `_counts`: always, by one's least cost, and by the opponent's
PATHS = COUNT + (1 + 2 * COSTS) * COUNTS  # each value of two counts, by one's least cost
GROUP = PATHS + 2 * COSTS * (MOST_PATHS + 1)  # by the sides that it touches, and its size
TABLE = GROUP + (MOST_SIDES + 1) * (LARGEST_GROUP + 1)
ON_PATHS, BLOCKABLE = 13, 16  # where those two come in `_counts`
# Then comes a square table for each of these pairs of costs, since a race is more than a sum.
RACES = ((0, 6), (3, 9), (0, 3), (6, 9))
SQUARE = COSTS**2
ACROSS = ((N, S), (NE, SW), (SE, NW))

CENTRE = BOARD.index["e5"]
DISCS = list(accumulate(range(4), lambda disc, _: BOARD.grow(disc), initial=1 << CENTRE))
RINGS = [outer ^ inner for inner, outer in pairwise([0, *DISCS])]

# Twelve copies of the board share one integer, so that one flood measures every way across: three
# for each side with all the points in its reach, and three with those that it alone can reach.
LANE = BOARD.all.bit_length() + BOARD.width + 2
THREE_LANES = sum(1 << LANE * lane for lane in range(3))
STARTS = sum(side << LANE * lane for lane, side in enumerate([N, NE, SE] * 4))
ENDS = [side << LANE * lane for lane, side in enumerate([S, SW, NW] * 4)]
ALL_ENDS = sum(ENDS)


class Army(NamedTuple):
    held: int
    reach: int
    """The empty points at which it could land."""
    paths: int
    """The empty points of its cheapest ways between opposite sides."""
    costs: list[int]
    """Of three ways across, cheapest first. Then again, with the points that it alone can reach."""


class ImpedioEvaluation(Evaluation[State]):
    pace = 700_000
    restraints = (1.3, 1.35, 1.9, 2.1)
    size = 2 * TABLE + len(RACES) * SQUARE

    def score(self, state: State) -> int:
        if (stage := state[-1]) != OPEN:
            return -DECIDED - 1 if stage == CONNECTED else 0
        mine, theirs = _muster(state)
        if mine.costs[0] <= 1:
            return DECIDED
        weights = self.weights
        return sum(weights[index] * times for index, times in _features(state, mine, theirs))

    def features(self, state: State) -> Features:
        return _features(state, *_muster(state))

    def promising(self, state: State, steps: Sequence[Step]) -> Sequence[Step]:
        """About a third of all steps land on either side's paths, but most of the best do."""
        mine, theirs = _muster(state)
        paths = mine.paths | theirs.paths
        return [step for step in steps if paths >> step.end & 1] or steps


def _features(state: State, mine: Army, theirs: Army) -> list[tuple[int, int]]:
    piles, costs = state[3], mine.costs + theirs.costs
    races = [
        (2 * TABLE + race * SQUARE + costs[one] * COSTS + costs[other], 1)
        for race, (one, other) in enumerate(RACES)
    ]
    return [
        *_of_one_side(0, mine, theirs, piles),
        *_of_one_side(TABLE, theirs, mine, piles),
        *races,
    ]


def _of_one_side(table: int, army: Army, others: Army, piles: int) -> list[tuple[int, int]]:
    least, counts = army.costs[0], _counts(army, others, piles)
    places = [WAY + way * COSTS + cost for way, cost in enumerate(army.costs)]
    for part, count in enumerate((counts[ON_PATHS], counts[BLOCKABLE])):
        places.append(PATHS + (part * COSTS + least) * (MOST_PATHS + 1) + min(count, MOST_PATHS))
    places += map(_place_of_group, BOARD.groups(army.held))
    found = [(table + place, 1) for place in places]
    for row in (0, 1 + least, 1 + COSTS + others.costs[0]):
        found += enumerate(counts, table + COUNT + row * COUNTS)
    return found


@lru_cache(maxsize=1 << 10)
def _place_of_group(group: int) -> int:
    sides = min(sum(bool(group & side) for side in BOARD.sides.values()), MOST_SIDES)
    return GROUP + sides * (LARGEST_GROUP + 1) + min(group.bit_count(), LARGEST_GROUP)


def _muster(state: State) -> tuple[Army, Army]:
    """The mover's comes first."""
    _, mine, theirs, piles, heights, _ = state
    empty = BOARD.all ^ mine ^ theirs
    my_reach = landing_points(mine & piles, heights) & empty
    their_reach = landing_points(theirs & piles, heights) & empty
    only_mine, only_theirs = my_reach & ~their_reach, their_reach & ~my_reach
    costs = crossing_costs(
        in_lanes(mine, mine, theirs, theirs),
        in_lanes(my_reach, only_mine, their_reach, only_theirs),
        in_lanes(empty, empty, empty, empty),
        DEAREST,
    )
    return (
        _army(mine, my_reach, empty, costs[:WAYS]),
        _army(theirs, their_reach, empty, costs[WAYS:]),
    )


def _army(held: int, reach: int, empty: int, costs: list[int]) -> Army:
    paths = _on_cheapest_paths(costs[:3], held, reach, empty)
    return Army(held, reach, paths, sorted(costs[:3]) + sorted(costs[3:]))


def _on_cheapest_paths(costs: Sequence[int], held: int, near: int, far: int) -> int:
    """The empty points that some cheapest way across would use. Many are harder to block."""
    found, least = 0, min(costs)
    for cost, ends in zip(costs, ACROSS, strict=True):
        if cost == least < DEAREST:
            out, back = (_edges(side, least, held, near, far) for side in ends)
            for spent, edge in enumerate(out):
                left = least - spent - 1
                found |= edge & (back[left] & near | (back[left - 1] & far if left else 0))
    return found


def _edges(side: int, count: int, held: int, near: int, far: int) -> list[int]:
    """For each cost from nothing, the points beside those that it reaches from this side."""
    edges, reached, edge, last_edge = [], 0, side, 0
    for _ in range(count):
        while joined := (edge := edge | BOARD.grow(reached)) & held & ~reached:
            reached |= joined
        edges.append(edge)
        reached |= edge & near | last_edge & far
        last_edge = edge
    return edges


def _counts(army: Army, others: Army, piles: int) -> list[int]:
    held, reach, paths, _ = army
    beside, sole_reach = BOARD.grow(held) ^ held, reach & ~others.reach
    return [
        *[(held & ring).bit_count() for ring in RINGS],
        (held & piles).bit_count(),
        *BOARD.links_and_triangles(held),
        (beside & ~others.held).bit_count(),
        (beside & others.held).bit_count(),
        reach.bit_count(),
        sole_reach.bit_count(),
        (reach & beside).bit_count(),
        paths.bit_count(),  # ON_PATHS
        (paths & reach).bit_count(),
        (paths & sole_reach).bit_count(),
        (paths & others.reach).bit_count(),  # BLOCKABLE
    ]


def in_lanes(first: int, second: int, third: int, fourth: int) -> int:
    return (first | second << 3 * LANE | third << 6 * LANE | fourth << 9 * LANE) * THREE_LANES


def crossing_costs(held: int, near: int, far: int, most: int = FAR) -> list[int]:
    """The cost of crossing each lane: nothing for a point held, 1 for a near one, 2 for a far."""
    costs, ends, diagonal = [most] * len(ENDS), ALL_ENDS, BOARD.width + 1
    reached, edge, last_edge = 0, STARTS, 0
    for cost in range(most):
        while True:
            grown = reached | reached << 1 | reached << diagonal
            edge |= grown | grown >> 1 | grown >> diagonal
            if (joined := reached | edge & held) == reached:
                break
            reached = joined
        while arrived := reached & ends:
            lane = (arrived.bit_length() - 1) // LANE
            costs[lane] = cost
            ends ^= ENDS[lane]
        if not ends:
            break
        reached |= edge & near | last_edge & far
        last_edge = edge
    return costs


def landing_points(piles: int, heights: bytes) -> int:
    points = 0
    while piles:
        point = piles.bit_length() - 1
        piles ^= 1 << point
        points |= REACH[point][heights[point]]
    return points
