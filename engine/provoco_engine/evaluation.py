"""How the computer judges a position at a glance: by features, each with a weight."""

import json
import sys
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import ClassVar, Generic

from provoco_engine.compiled import IS_COMPILED
from provoco_engine.rules import Rules, State
from provoco_engine.search.node import Node, PlainNode, Weights
from provoco_engine.values import Step

Features = Iterable[tuple[int, float]]
"""The index of a weight, and how many times it counts. An index may come more than once."""

SLOWER_UNCOMPILED = 100


class Evaluation(Generic[State]):
    """This one has no opinion, so the computer plays by looking ahead for the end of the game."""

    size: ClassVar[int] = 0
    """The number of its weights, which `tools.fit_weights` fits."""

    pace: ClassVar[int] = 20_000
    """Roughly how many nodes a second a search gets through with it."""

    restraints: ClassVar[Sequence[float]] = (1, 1, 1, 1)
    """They hold levels 1 to 4 back, so that a better evaluation makes them no harder to beat.

    A level's misjudgement is multiplied by its own, and its nodes are divided by the square.
    """

    def __init__(self, rules: Rules[State], weights: Sequence[int]) -> None:
        self.rules, self.board, self.weights = rules, rules.board, weights

    def score(self, state: State) -> int:
        """A guess at how the side to move stands: `ODDS` times the log of its odds of winning.

        It is `DECIDED` if that side can win at once.
        """
        return 0

    def features(self, state: State) -> Features:
        """Those whose weights add up to `score`, in a state that isn't decided."""
        return ()

    def promising(self, state: State, steps: Sequence[Step]) -> Sequence[Step]:
        """At least one of these two or more steps, in their order.

        At the far end of a line the search tries only these, unless they are all proved to lose.
        """
        return steps

    def root(self) -> Node:
        """The first node of a new search."""
        return PlainNode(self.rules, self.score, self.promising)

    def nodes_a_second(self) -> float:
        return self.pace

    @classmethod
    def file(cls) -> Path:
        return Path(str(sys.modules[cls.__module__].__file__)).with_name("weights.json")

    @classmethod
    def fitted(cls) -> dict[str, list[int]]:
        """The weights that ship, by the label of their variant."""
        return json.loads(cls.file().read_bytes()) if cls.file().exists() else {}


class QuickEvaluation(Evaluation[State]):
    """For a game that has a `Node` of its own, which does the judging."""

    def __init__(self, rules: Rules[State], weights: Sequence[int]) -> None:
        super().__init__(rules, weights)
        self.table = Weights(self.tabulated())

    def tabulated(self) -> Sequence[int]:
        """The weights as its node takes them."""
        return self.weights

    def node(self, weights: Weights) -> Node:
        raise NotImplementedError

    def root(self) -> Node:
        return self.node(self.table)

    def nodes_a_second(self) -> float:
        return self.pace / (1 if IS_COMPILED else SLOWER_UNCOMPILED)

    def score(self, state: State) -> int:
        node = self.root()
        node.load(state)
        return node.evaluate()

    def features(self, state: State) -> Features:
        used: list[tuple[int, int]] = []
        node = self.node(self.table.recording(used))
        node.load(state)
        node.evaluate()
        return used
