"""Unmergo in the search."""

from provoco_engine.board import indexes
from provoco_engine.games.unmergo.loop import Loop, Surroundings
from provoco_engine.games.unmergo.rules import (
    BOTH_PASSED,
    PLACING,
    QUIET_PLACEMENTS,
    RELOCATING,
    State,
)
from provoco_engine.search import bits
from provoco_engine.search.node import Node, Steps, Weights, end_of, number_of, start_of
from provoco_engine.values import Side

COUNTS = 16
ASCENDING = [4, 5, 3, 0, 2, 1]
"""The directions, in the order of the points that they lead to."""


class UnmergoNode(Node):
    def __init__(
        self, loop: Loop, weights: Weights, mandatory: bool, parent: "UnmergoNode | None" = None
    ) -> None:
        Node.__init__(self)
        self.loop, self.weights, self.mandatory = loop, weights, mandatory
        self.parent = parent or self
        self.mine = self.theirs = 0
        self.mover, self.waiter = Surroundings(loop), Surroundings(loop)

    def child(self) -> Node:
        return UnmergoNode(self.loop, self.weights, self.mandatory, self)

    def load(self, state: State) -> None:
        side, mine, theirs, self.stage = state
        self.turn, self.hash = int(side is Side.BLACK), 0
        self.mine, self.theirs = self.loop.of(mine), self.loop.of(theirs)
        for point in indexes(mine):
            self.toggle(2 * point + self.turn)
        for point in indexes(theirs):
            self.toggle(2 * point + 1 - self.turn)

    def follow(self, step: int) -> None:
        was, start, end = self.parent, start_of(step), end_of(step)
        self.mine, self.theirs, self.hash = was.theirs, was.mine, was.hash
        self.turn, self.stage = 1 - was.turn, PLACING
        if start >= 0:
            self.mine ^= self.loop.bit[start] | self.loop.bit[end]
            self.toggle(2 * start + self.turn)
            self.toggle(2 * end + self.turn)
        elif end >= 0:
            self.theirs |= self.loop.bit[end]
            self.toggle(2 * end + was.turn)
            if not self.mandatory or bits.count(self.mine | self.theirs) > QUIET_PLACEMENTS:
                self.mine, self.theirs = self.theirs, self.mine
                self.turn, self.stage = was.turn, RELOCATING
        elif was.stage != RELOCATING and not self._open_points():
            self.stage = was.stage + 1

    def list_steps(self, found: Steps) -> None:
        if self.stage == BOTH_PASSED:
            return
        if self.stage == RELOCATING:
            self._list_relocations(found)
        else:
            ends = self._open_points()
            for place in range(self.loop.length):
                if ends & self.loop.bit[self.loop.points[place]]:
                    found.add(number_of(-1, self.loop.points[place]))
        if not found.count or (self.stage == RELOCATING and not self.mandatory):
            found.add(number_of(-1, -1))

    def _list_relocations(self, found: Steps) -> None:
        loop = self.loop
        empty, can_go = loop.all ^ self.mine ^ self.theirs, [0] * 6
        for direction in range(6):
            can_go[direction] = self.theirs & loop.beside(empty, direction)
        for place in range(loop.length - 1, -1, -1):
            start = loop.points[place]
            if self.theirs & loop.bit[start]:
                for each in range(6):
                    if can_go[ASCENDING[each]] & loop.bit[start]:
                        found.add(number_of(start, start + loop.offsets[ASCENDING[each]]))

    def _open_points(self) -> int:
        touched, crowded, left = 0, 0, self.mine
        while left:
            group = self.loop.first_group(left)
            left ^= group
            around = self.loop.grow(group)
            crowded |= touched & around
            touched |= around
        return self.loop.all & ~(self.mine | self.theirs | crowded)

    def result(self) -> int:
        lead, more_of_size = 0, [0] * 128
        for sign in range(-1, 2, 2):
            left = self.mine if sign > 0 else self.theirs
            while left:
                group = self.loop.first_group(left)
                left ^= group
                lead += sign
                more_of_size[bits.count(group)] += sign
        for size in range(self.loop.length, 0, -1):
            lead = lead or -more_of_size[size]  # With as many groups, the larger ones lose.
        return (lead > 0) - (lead < 0)

    def evaluate(self) -> int:
        empty = self.loop.all ^ self.mine ^ self.theirs
        row = (2 * bits.count(empty) + (self.stage == RELOCATING)) * (2 * COUNTS + 1)
        self.mover.survey(self.mine)
        self.waiter.survey(self.theirs)
        walled_in = ~self.loop.grow(empty)
        return (
            self._judge(row, self.mover, self.waiter, empty, walled_in)
            + self._judge(row + COUNTS, self.waiter, self.mover, empty, walled_in)
            + self.weights.of(row + 2 * COUNTS, 1)
        )

    def _judge(
        self, first: int, own: Surroundings, others: Surroundings, empty: int, walled_in: int
    ) -> int:
        pieces, rim = own.pieces, self.loop.rim
        gaps, lone, room = empty & own.two_runs, pieces & ~own.touched, empty & ~own.touched
        beside_gaps = self.loop.grow(gaps)
        counts = [
            bits.count(pieces) - own.links + own.triangles,  # By Euler, groups less the rare ring.
            bits.count(lone),
            bits.count(room),  # for new groups
            bits.count(gaps),
            bits.count(lone & beside_gaps),
            bits.count(pieces & own.touched & ~own.two_runs & beside_gaps),  # loose ends
            bits.count(pieces & own.two_runs),  # joints
            bits.count(lone & walled_in),
            bits.count(pieces & walled_in),
            bits.count(pieces & rim),
            bits.count(lone & rim),
            own.links,
            bits.count(pieces),
            bits.count(room & others.two_runs),  # room that the opponent may be unable to take
            bits.count(gaps & ~others.two_runs),
            bits.count(room & rim),
        ]
        total = 0
        for which in range(COUNTS):
            total += self.weights.of(first + which, counts[which])
        return total
