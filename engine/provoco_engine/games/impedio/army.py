"""What one side has in Impedio, and its worth: above all, what it costs to cross the board."""

from itertools import accumulate, pairwise

from provoco_engine.games.impedio.rules import BOARD
from provoco_engine.search import bits
from provoco_engine.search.node import Weights

DEAREST = 10  # The computer tells no dearer ways apart.
COSTS = DEAREST + 1
WAYS, COUNTS = 6, 17
MOST_PATHS, MOST_SIDES, LARGEST_GROUP = 19, 3, 15

# The side to move has a table of weights, and so has the other. Each has these parts, in order.
WAY = 0  # each way across, by its cost
COUNT = WAY + WAYS * COSTS  # each of `counts`: always, by one's least cost, and by the opponent's
PATHS = COUNT + (1 + 2 * COSTS) * COUNTS  # each value of two counts, by one's least cost
GROUP = PATHS + 2 * COSTS * (MOST_PATHS + 1)  # by the sides that it touches, and its size
TABLE = GROUP + (MOST_SIDES + 1) * (LARGEST_GROUP + 1)
ON_PATHS, BLOCKABLE = 13, 16  # where those two come in `counts`
# Then comes a square table for each of four pairs of costs, since a race is more than a sum.
SIZE = 2 * TABLE + 4 * COSTS * COSTS

ALL = BOARD.all
SIDES = list(BOARD.sides.values())
"""Clockwise, so that each faces the one three places on."""
BIT = [1 << point for point in range(128)]
_DISCS = accumulate(range(4), lambda disc, _: BOARD.grow(disc), initial=BOARD.mask(["e5"]))
RINGS = [outer ^ inner for inner, outer in pairwise([0, *_DISCS])]


def grow(points: int) -> int:
    """As `Board.grow`, for this board alone: its rows are 10 bits apart."""
    points |= points << 1 | points << 11
    return (points | points >> 1 | points >> 11) & ALL


def group_at(point: int, within: int) -> int:
    group = BIT[point]
    while more := grow(group) & within & ~group:
        group |= more
    return group


def sides_of(points: int) -> int:
    """One bit for each side that they touch."""
    touched = 0
    for side in range(6):
        touched |= (points & SIDES[side] != 0) << side
    return touched


class Flood:
    """Crosses the board from a side: a point held is free, a near one costs 1, and a far one 2."""

    def __init__(self) -> None:
        self.edges = [0] * 64
        """For each cost from nothing, the points beside those that it has reached."""

    def cost(self, side: int, held: int, near: int, far: int, most: int) -> int:
        reached, edge, last_edge = 0, SIDES[side], 0
        for cost in range(most):
            edge |= grow(reached)
            while joined := edge & held & ~reached:
                reached |= joined
                edge |= grow(reached)
            if reached & SIDES[(side + 3) % 6]:
                return cost
            reached |= edge & near | last_edge & far
            self.edges[cost] = last_edge = edge
        return most


class Army:
    """All the nodes of a search share two, which each evaluation musters afresh."""

    def __init__(self, weights: Weights, is_waiting: int) -> None:
        self.weights, self.table = weights, is_waiting * TABLE
        self.held = 0
        self.reach = self.sole_reach = 0
        """The empty points at which it could land, and those at which it alone could."""
        self.paths = 0
        """The empty points of its cheapest ways between opposite sides."""
        self.costs = [0] * 6
        """Of three ways across, cheapest first. Then again, with `sole_reach` for `reach`."""
        self.counts = [0] * 17
        self.out, self.back = Flood(), Flood()

    def muster(self, held: int, reach: int, others_reach: int, empty: int) -> None:
        self.held, self.reach, self.sole_reach = held, reach, reach & ~others_reach
        self.paths, least = 0, DEAREST
        for side in range(3):
            self.costs[3 + side] = self.out.cost(side, held, self.sole_reach, empty, DEAREST)
            # This flood comes last, since `_cheapest_paths` reads it.
            self.costs[side] = cost = self.out.cost(side, held, reach, empty, DEAREST)
            if cost < least:
                self.paths, least = 0, cost
            if cost == least < DEAREST:
                self.paths |= self._cheapest_paths(side, cost, empty)
        self._sort_three(0)
        self._sort_three(3)

    def _cheapest_paths(self, side: int, cost: int, empty: int) -> int:
        """Where `out` meets a flood from the far side. Many such points are harder to block."""
        self.back.cost(side + 3, self.held, self.reach, empty, cost)
        paths = 0
        for left in range(cost):
            meets = self.back.edges[left] & self.reach
            if left:
                meets |= self.back.edges[left - 1] & empty
            paths |= self.out.edges[cost - left - 1] & meets
        return paths

    def _sort_three(self, first: int) -> None:
        a, b, c = self.costs[first], self.costs[first + 1], self.costs[first + 2]
        low, high = min(a, b, c), max(a, b, c)
        self.costs[first], self.costs[first + 1] = low, a + b + c - low - high
        self.costs[first + 2] = high

    def judge(self, others: "Army", piles: int) -> int:
        self._count(others, piles)
        least, total = self.costs[0], self._judge_groups()
        for way in range(WAYS):
            total += self._weigh(WAY + way * COSTS + self.costs[way], 1)
        for part in range(2):
            count = min(self.counts[BLOCKABLE if part else ON_PATHS], MOST_PATHS)
            total += self._weigh(PATHS + (part * COSTS + least) * (MOST_PATHS + 1) + count, 1)
        for which in range(COUNTS):
            first, count = COUNT + which, self.counts[which]
            total += self._weigh(first, count)
            total += self._weigh(first + (1 + least) * COUNTS, count)
            total += self._weigh(first + (1 + COSTS + others.costs[0]) * COUNTS, count)
        return total

    def judge_races(self, others: "Army") -> int:
        """For the side to move."""
        return (
            self._race(0, self.costs[0], others.costs[0])
            + self._race(1, self.costs[3], others.costs[3])
            + self._race(2, self.costs[0], self.costs[3])
            + self._race(3, others.costs[0], others.costs[3])
        )

    def _race(self, race: int, one: int, other: int) -> int:
        return self.weights.of(2 * TABLE + (race * COSTS + one) * COSTS + other, 1)

    def _judge_groups(self) -> int:
        total, left = 0, self.held
        while left:
            group = group_at(bits.length(left) - 1, left)
            left ^= group
            sides, size = bits.count(sides_of(group)), bits.count(group)
            place = min(sides, MOST_SIDES) * (LARGEST_GROUP + 1) + min(size, LARGEST_GROUP)
            total += self._weigh(GROUP + place, 1)
        return total

    def _weigh(self, place: int, times: int) -> int:
        return self.weights.of(self.table + place, times)

    def _count(self, others: "Army", piles: int) -> None:
        held, beside = self.held, grow(self.held) ^ self.held
        across, up, diagonal = held & held >> 1, held & held >> 10, held & held >> 11
        self.counts = [
            bits.count(held & RINGS[0]),
            bits.count(held & RINGS[1]),
            bits.count(held & RINGS[2]),
            bits.count(held & RINGS[3]),
            bits.count(held & RINGS[4]),
            bits.count(held & piles),
            bits.count(across) + bits.count(up) + bits.count(diagonal),  # pairs of neighbours
            bits.count(diagonal & across) + bits.count(diagonal & up),  # and threes
            bits.count(beside & ~others.held),
            bits.count(beside & others.held),
            bits.count(self.reach),
            bits.count(self.sole_reach),
            bits.count(self.reach & beside),
            bits.count(self.paths),  # ON_PATHS
            bits.count(self.paths & self.reach),
            bits.count(self.paths & self.sole_reach),
            bits.count(self.paths & others.reach),  # BLOCKABLE
        ]
