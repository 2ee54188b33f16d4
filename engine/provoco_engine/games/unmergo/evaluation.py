"""How the computer judges a position of Unmergo: by counts, weighed anew as the board fills."""

from bisect import bisect_left
from collections.abc import Sequence

from provoco_engine.evaluation import Features, QuickEvaluation
from provoco_engine.games.unmergo.loop import loop_of
from provoco_engine.games.unmergo.node import UnmergoNode
from provoco_engine.games.unmergo.rules import State, UnmergoRules
from provoco_engine.search.node import Node, Weights

# A row of weights has the mover's counts, the other side's, and the worth of the move itself.
ROW = 2 * 16 + 1
# There is one for each of these shares of empty points, when placing and then when relocating.
# Between two shares, a weight is read off the straight line.
EMPTINESS = (0, 0.08, 0.2, 0.4, 1)


class UnmergoEvaluation(QuickEvaluation[State]):
    pace = 4_000_000
    size = 2 * len(EMPTINESS) * ROW
    rules: UnmergoRules

    def tabulated(self) -> Sequence[int]:
        """Two rows for each number of empty points: when placing, and when relocating."""
        return [
            round(sum(self.weights[row + column] * share for row, share in blend))
            for blend in map(self._blend, range(2 * (len(self.board.name) + 1)))
            for column in range(ROW)
        ]

    def node(self, weights: Weights) -> Node:
        return UnmergoNode(loop_of(self.board), weights, self.rules.mandatory)

    def features(self, state: State) -> Features:
        for index, count in super().features(state):
            for row, share in self._blend(index // ROW):
                yield row + index % ROW, count * share

    def _blend(self, tabulated_row: int) -> list[tuple[int, float]]:
        """Where the two nearest rows begin, each with its share."""
        empty, relocating = divmod(tabulated_row, 2)
        emptiness = empty / len(self.board.name)
        upper = max(bisect_left(EMPTINESS, emptiness), 1)
        along = (emptiness - EMPTINESS[upper - 1]) / (EMPTINESS[upper] - EMPTINESS[upper - 1])
        begins = (relocating * len(EMPTINESS) + upper) * ROW
        return [(begins - ROW, 1 - along), (begins, along)]
