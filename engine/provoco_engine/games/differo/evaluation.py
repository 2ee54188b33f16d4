"""How the computer judges a position of Differo: line by line. `lines` has the weights."""

from functools import cached_property

from provoco_engine.evaluation import QuickEvaluation
from provoco_engine.games.differo.lines import SIZE, Lines
from provoco_engine.games.differo.node import DifferoNode
from provoco_engine.games.differo.rules import State
from provoco_engine.search.node import Node, Weights


class DifferoEvaluation(QuickEvaluation[State]):
    pace = 2_500_000
    restraints = (2.2, 2.2, 1.9, 2.2)
    size = SIZE

    @cached_property
    def _lines(self) -> Lines:
        """They take 8 MB, which a process that never searches can do without."""
        return Lines(self.table)

    def node(self, weights: Weights) -> Node:
        return DifferoNode(self._lines, weights)
