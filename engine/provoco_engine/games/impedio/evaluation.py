"""How the computer judges a position of Impedio. `army` has the weights."""

from provoco_engine.evaluation import QuickEvaluation
from provoco_engine.games.impedio.army import SIZE, Army
from provoco_engine.games.impedio.node import ImpedioNode
from provoco_engine.games.impedio.rules import State
from provoco_engine.search.node import Node, Weights


class ImpedioEvaluation(QuickEvaluation[State]):
    pace = 700_000
    restraints = (1.3, 1.35, 1.9, 2.1)
    size = SIZE

    def node(self, weights: Weights) -> Node:
        return ImpedioNode(Army(weights, is_waiting=0), Army(weights, is_waiting=1))
