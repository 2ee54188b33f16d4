"""How the computer judges a position of Impedio: above all, by what it costs to cross the board."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate, pairwise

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


class ImpedioEvaluation(Evaluation[State]):
    pace = 700_000
    restraint = 1.6
    size = 2 * TABLE + len(RACES) * SQUARE

    def score(self, state: State) -> int:
        if (stage := state[-1]) != OPEN:
            return -DECIDED - 1 if stage == CONNECTED else 0
        costs, counts = _costs_and_counts(state)
        if costs[0] <= 1:
            return DECIDED
        weights = self.weights
        return sum(weights[index] * times for index, times in _features(state, costs, counts))

    def features(self, state: State) -> Features:
        return _features(state, *_costs_and_counts(state))


def _features(state: State, costs: list[int], counts: list[int]) -> list[tuple[int, int]]:
    _, mine, theirs, *_ = state
    races = [
        (2 * TABLE + race * SQUARE + costs[one] * COSTS + costs[other], 1)
        for race, (one, other) in enumerate(RACES)
    ]
    return [
        *_of_one_side(0, mine, costs[:WAYS], costs[WAYS], counts[:COUNTS]),
        *_of_one_side(TABLE, theirs, costs[WAYS:], costs[0], counts[COUNTS:]),
        *races,
    ]


def _of_one_side(
    table: int, held: int, costs: list[int], others_least: int, counts: list[int]
) -> list[tuple[int, int]]:
    least = costs[0]
    places = [WAY + way * COSTS + cost for way, cost in enumerate(costs)]
    for part, count in enumerate((counts[ON_PATHS], counts[BLOCKABLE])):
        places.append(PATHS + (part * COSTS + least) * (MOST_PATHS + 1) + min(count, MOST_PATHS))
    places += map(_place_of_group, BOARD.groups(held))
    found = [(table + place, 1) for place in places]
    for row in (0, 1 + least, 1 + COSTS + others_least):
        found += enumerate(counts, table + COUNT + row * COUNTS)
    return found


@lru_cache(maxsize=1 << 10)
def _place_of_group(group: int) -> int:
    sides = min(sum(bool(group & side) for side in BOARD.sides.values()), MOST_SIDES)
    return GROUP + sides * (LARGEST_GROUP + 1) + min(group.bit_count(), LARGEST_GROUP)


def _costs_and_counts(state: State) -> tuple[list[int], list[int]]:
    """The mover's come first. Each three ways across are in order of cost."""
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
    in_order = [*sorted(costs[:3]), *sorted(costs[3:6]), *sorted(costs[6:9]), *sorted(costs[9:])]
    my_paths = _on_cheapest_paths(costs[:3], mine, my_reach, empty)
    their_paths = _on_cheapest_paths(costs[6:9], theirs, their_reach, empty)
    return in_order, [
        *_counts(mine, theirs, piles, my_reach, their_reach, my_paths),
        *_counts(theirs, mine, piles, their_reach, my_reach, their_paths),
    ]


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


def _counts(
    held: int, others: int, piles: int, reach: int, others_reach: int, paths: int
) -> list[int]:
    beside, sole_reach = BOARD.grow(held) ^ held, reach & ~others_reach
    return [
        *[(held & ring).bit_count() for ring in RINGS],
        (held & piles).bit_count(),
        *BOARD.links_and_triangles(held),
        (beside & ~others).bit_count(),
        (beside & others).bit_count(),
        reach.bit_count(),
        sole_reach.bit_count(),
        (reach & beside).bit_count(),
        paths.bit_count(),  # ON_PATHS
        (paths & reach).bit_count(),
        (paths & sole_reach).bit_count(),
        (paths & others_reach).bit_count(),  # BLOCKABLE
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
