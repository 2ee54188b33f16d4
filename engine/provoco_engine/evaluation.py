"""How the computer judges a position at a glance: by features, each with a weight."""

import json
import sys
from collections.abc import Hashable, Iterable, Sequence
from pathlib import Path
from typing import ClassVar, Generic, TypeVar

from provoco_engine.board import Board
from provoco_engine.values import Step

State = TypeVar("State", bound=Hashable)
Features = Iterable[tuple[int, float]]
"""The index of a weight, and how many times it counts. An index may come more than once."""

ODDS = 200
DECIDED = 20_000


class Evaluation(Generic[State]):
    """This one has no opinion, so the computer plays by looking ahead for the end of the game."""

    size: ClassVar[int] = 0
    """The number of its weights, which `tools.fit_weights` fits."""

    pace: ClassVar[int] = 2_000_000
    """Roughly how many nodes a second a compiled search gets through with it."""

    restraints: ClassVar[Sequence[float]] = (1, 1, 1, 1)
    """They hold levels 1 to 4 back, so that a better evaluation makes them no harder to beat.

    A level's misjudgement is multiplied by its own, and its nodes are divided by the square.
    """

    def __init__(self, board: Board, weights: Sequence[int]) -> None:
        self.board, self.weights = board, weights

    def score(self, state: State) -> int:
        """A guess at how the side to move stands: `ODDS` times the log of its odds of winning.

        A state that is plainly won or lost scores `DECIDED` or its negative.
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

    def table(self) -> Sequence[int]:
        """The weights as the compiled core takes them."""
        return self.weights

    @classmethod
    def file(cls) -> Path:
        return Path(str(sys.modules[cls.__module__].__file__)).with_name("weights.json")

    @classmethod
    def fitted(cls) -> dict[str, list[int]]:
        """The weights that ship, by the label of their variant."""
        return json.loads(cls.file().read_bytes()) if cls.file().exists() else {}
