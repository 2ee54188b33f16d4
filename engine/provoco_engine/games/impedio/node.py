"""Impedio in the search. Its tables are the rules' own, as arrays."""

from provoco_engine.board import indexes
from provoco_engine.games.impedio import rules
from provoco_engine.games.impedio.army import Army, group_at, sides_of
from provoco_engine.games.impedio.rules import BOARD, BOTH_PASSED, CONNECTED, OPEN, State
from provoco_engine.search import bits
from provoco_engine.search.node import Node, Steps, end_of, number_of, start_of
from provoco_engine.search.scores import DECIDED
from provoco_engine.values import Side

ALL = BOARD.all
BIT = [1 << point for point in range(89)]
REACH = [rules.REACH.get(point, [0] * 31) for point in range(89)]
DISTANCE = [[rules.DISTANCE.get(start, {}).get(end, 0) for end in range(89)] for start in range(89)]
_MIDDLES = [BOARD.mask(BOARD.names(side)[2:3]) for side in BOARD.sides.values()]
CONNECTS = [rules.connects(sum(_MIDDLES[side] for side in indexes(sides))) for sides in range(64)]
"""By `sides_of` a group. The rules are asked about one point from the middle of each side."""


class ImpedioNode(Node):
    def __init__(self, mover: Army, waiter: Army, parent: "ImpedioNode | None" = None) -> None:
        Node.__init__(self)
        self.mover, self.waiter, self.parent = mover, waiter, parent or self
        self.mine = self.theirs = self.piles = 0
        self.heights = [0] * 89

    def child(self) -> Node:
        return ImpedioNode(self.mover, self.waiter, self)

    def load(self, state: State) -> None:
        side, self.mine, self.theirs, _, heights, self.stage = state
        self.turn, self.hash, self.piles, self.heights = int(side is Side.BLACK), 0, 0, [0] * 89
        for point in indexes(self.mine):
            self._set_height(point, self.turn, heights[point])
        for point in indexes(self.theirs):
            self._set_height(point, 1 - self.turn, heights[point])

    def follow(self, step: int) -> None:
        """The turn passes, so whoever has stepped is now `theirs`."""
        was, start, end = self.parent, start_of(step), end_of(step)
        self.turn, self.stage, self.hash = 1 - was.turn, was.stage, was.hash
        self.mine, self.theirs, self.piles = was.theirs, was.mine, was.piles
        self.heights[:] = was.heights
        if end < 0:
            self.stage = OPEN if self._reach(self.mine) & ~self.theirs else was.stage + 1
            return
        left_behind = DISTANCE[start][end]
        self._set_height(end, was.turn, was.heights[end] + was.heights[start] - left_behind)
        self._set_height(start, was.turn, left_behind)
        self.theirs |= BIT[end]
        if CONNECTS[sides_of(group_at(end, self.theirs))] and not was.heights[end]:
            self.stage = CONNECTED

    def list_steps(self, found: Steps) -> None:
        if self.stage >= BOTH_PASSED:
            return
        piles = self.mine & self.piles
        while piles:
            start = bits.length(piles) - 1
            piles ^= BIT[start]
            ends = REACH[start][self.heights[start]] & ~self.theirs
            while ends:
                end = bits.length(ends & -ends) - 1
                ends ^= BIT[end]
                found.add(number_of(start, end))
        if not found.count:
            found.add(number_of(-1, -1))

    def result(self) -> int:
        return -1 if self.stage == CONNECTED else 0

    def evaluate(self) -> int:
        if self.stage != OPEN:
            return self.result() * (DECIDED + 1)
        self._muster()
        if self.mover.costs[0] <= 1:
            return DECIDED
        total = self.mover.judge(self.waiter, self.piles) + self.waiter.judge(
            self.mover, self.piles
        )
        return total + self.mover.judge_races(self.waiter)

    def keep_promising(self, steps: Steps) -> None:
        """About a third of all steps land on either side's paths, but most of the best do."""
        self._muster()
        kept = 0
        for place in range(steps.count):
            if (self.mover.paths | self.waiter.paths) & BIT[end_of(steps.numbers[place])]:
                steps.numbers[kept] = steps.numbers[place]
                kept += 1
        steps.count = kept or steps.count

    def _muster(self) -> None:
        empty = ALL ^ self.mine ^ self.theirs
        mine, theirs = self._reach(self.mine) & empty, self._reach(self.theirs) & empty
        self.mover.muster(self.mine, mine, theirs, empty)
        self.waiter.muster(self.theirs, theirs, mine, empty)

    def _reach(self, held: int) -> int:
        found, piles = 0, held & self.piles
        while piles:
            point = bits.length(piles) - 1
            piles ^= BIT[point]
            found |= REACH[point][self.heights[point]]
        return found

    def _set_height(self, point: int, side: int, height: int) -> None:
        pile = (2 * point + side) * 32
        if self.heights[point]:
            self.toggle(pile + self.heights[point])
        self.toggle(pile + height)
        self.heights[point] = height
        self.piles = self.piles | BIT[point] if height > 1 else self.piles & ~BIT[point]
