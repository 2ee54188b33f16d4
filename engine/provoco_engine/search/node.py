"""A state as the search holds it. A game may subclass `Node`, to keep its states in integers."""

import random
from array import array
from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import Any

from provoco_engine.rules import Rules
from provoco_engine.search.scores import DECIDED
from provoco_engine.values import Side, Step

MOST_STEPS = 1024
LARGEST_BOARD = 8  # whose points each fit in a byte
_chance = random.Random(0)
KEYS = [_chance.getrandbits(62) for _ in range(8192)]


def number_of(start: int, end: int) -> int:
    """A step as one number. A point that it lacks is -1."""
    return (start + 1) << 8 | (end + 1)


def start_of(step: int) -> int:
    return (step >> 8) - 1


def end_of(step: int) -> int:
    return (step & 255) - 1


class Steps:
    """A list of steps' numbers, which is used again and again."""

    def __init__(self) -> None:
        self.numbers = array("i", [0]) * MOST_STEPS
        self.count = 0

    def add(self, step: int) -> None:
        """There is room for `MOST_STEPS`."""
        self.numbers[self.count] = step
        self.count += 1


class Weights:
    def __init__(self, values: Iterable[int]) -> None:
        self.values = array("i", values)
        self.recorded: list[tuple[int, int]] | None = None

    def recording(self, used: list[tuple[int, int]]) -> "Weights":
        """The same weights, which add each use of one to this list, so that they can be fitted."""
        same = Weights(())
        same.values, same.recorded = self.values, used
        return same

    def of(self, index: int, times: int) -> int:
        if self.recorded is not None:
            self.recorded.append((index, times))
        return self.values[index] * times


class Node:
    """There is one for each ply, and it is overwritten with each state that is looked at there.

    A subclass keeps a reference to its parent, the node of the ply before.
    """

    def __init__(self) -> None:
        self.turn = 0
        """0 for White and 1 for Black."""
        self.stage = 0
        """From 0 to 3, for whatever a state holds besides its pieces and its turn."""
        self.hash = 0
        """Of its pieces."""
        self.sees_threats = True
        """Whether `evaluate` knows when the side to move can win at once."""

    def child(self) -> "Node":
        """A node for the next ply, which `follow`s this one."""
        raise NotImplementedError

    def load(self, state: Any) -> None:
        """Become a state of the rules."""
        raise NotImplementedError

    def follow(self, step: int) -> None:
        """Become the parent's state after this step."""
        raise NotImplementedError

    def list_steps(self, found: Steps) -> None:
        """Add every legal step, in the rules' order. It comes before any child's `follow`."""
        raise NotImplementedError

    def result(self) -> int:
        """Of a state that has no steps: 1 if the side to move has won, -1 if it has lost, or 0."""
        raise NotImplementedError

    def evaluate(self) -> int:
        """As `Evaluation.score`, but `DECIDED + 1` times the `result` if the game is over."""
        raise NotImplementedError

    def keep_promising(self, steps: Steps) -> None:
        """Of two or more, leave at least one. Far out only those are tried, unless all lose."""

    def toggle(self, piece: int) -> None:
        """Put into the hash, or take out, the piece that has this number below 8192."""
        self.hash ^= KEYS[piece]

    def key(self) -> int:
        return self.hash ^ self.stage << 1 ^ self.turn


class PlainNode(Node):
    """It holds the rules' own states, and so serves any game."""

    def __init__(
        self,
        rules: Rules[Any],
        score: Callable[[Any], int],
        promising: Callable[[Any, Sequence[Step]], Sequence[Step]],
        parent: "PlainNode | None" = None,
    ) -> None:
        Node.__init__(self)
        self.sees_threats = False
        self.rules, self.score, self.promising = rules, score, promising
        self.parent = parent or self
        # States are numbered as they are met, since Python's hashes differ from run to run.
        self.met: dict[Hashable, int] = self.parent.met if parent else {}
        self.listed: dict[int, Step] = {}

    def child(self) -> Node:
        return PlainNode(self.rules, self.score, self.promising, self)

    def load(self, state: Any) -> None:
        self.state = state
        self.turn = self.rules.turn(state) is Side.BLACK
        self.hash = self.met.setdefault(state, len(self.met)) << 2

    def follow(self, step: int) -> None:
        self.load(self.rules.apply(self.parent.state, self.parent.listed[step]))

    def list_steps(self, found: Steps) -> None:
        self.listed = {
            number_of(each.start, each.end): each for each in self.rules.steps(self.state)
        }
        if len(self.listed) > MOST_STEPS or self.rules.board.size > LARGEST_BOARD:
            raise ValueError(f"The search takes {MOST_STEPS} steps, and {LARGEST_BOARD} a side.")
        for step in self.listed:
            found.add(step)

    def result(self) -> int:
        winner = self.rules.winner(self.state)
        return 0 if winner is None else 1 if winner is self.rules.turn(self.state) else -1

    def evaluate(self) -> int:
        if self.rules.steps(self.state):
            return self.score(self.state)
        return self.result() * (DECIDED + 1)

    def keep_promising(self, steps: Steps) -> None:
        steps.count = 0
        for each in self.promising(self.state, list(self.listed.values())):
            steps.add(number_of(each.start, each.end))
