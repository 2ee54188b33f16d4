"""Differo in the search. A state is kept line by line, so that most of it is looked up."""

from provoco_engine.board import indexes
from provoco_engine.games.differo.lines import POINTS, Lines
from provoco_engine.games.differo.rules import State
from provoco_engine.search.node import Node, Steps, Weights, end_of, start_of
from provoco_engine.search.scores import DECIDED
from provoco_engine.values import Side


def _crossings(point: int) -> list[list[int]]:
    """Each line through a point, and what a white piece there adds to that line's code."""
    found = [[line, pow(3, each.index(point))] for line, each in enumerate(POINTS) if point in each]
    return found or [[0, 0]] * 3


CROSSINGS = [_crossings(point) for point in range(128)]


class DifferoNode(Node):
    def __init__(self, lines: Lines, weights: Weights, parent: "DifferoNode | None" = None) -> None:
        Node.__init__(self)
        self.lines, self.weights, self.parent = lines, weights, parent or self
        self.codes = [0] * 27

    def child(self) -> Node:
        return DifferoNode(self.lines, self.weights, self)

    def load(self, state: State) -> None:
        side, mine, theirs = state
        self.turn, self.hash, self.codes = int(side is Side.BLACK), 0, [0] * 27
        for point in indexes(mine):
            self._add(self.turn, point, 1)
        for point in indexes(theirs):
            self._add(1 - self.turn, point, 1)

    def follow(self, step: int) -> None:
        mover = self.parent.turn
        self.turn, self.hash = 1 - mover, self.parent.hash
        self.codes[:] = self.parent.codes
        self._add(mover, start_of(step), -1)
        self._add(mover, end_of(step), 1)

    def list_steps(self, found: Steps) -> None:
        if not self.lines.is_lost(self.codes, self.turn):
            self.lines.list_steps(self.codes, self.turn, found)

    def result(self) -> int:
        return -1

    def evaluate(self) -> int:
        if self.lines.is_lost(self.codes, self.turn):
            return -DECIDED - 1
        return self.lines.judge(self.codes, self.turn, self.weights)

    def _add(self, side: int, point: int, count: int) -> None:
        for axis in range(3):
            line, value = CROSSINGS[point][axis][0], CROSSINGS[point][axis][1]
            self.codes[line] += count * (side + 1) * value
        self.toggle(2 * point + side)
