"""Alpha-beta over single steps, with a table. engine/native/search.hpp follows it step for step.

Scores are for the side to move, which may take several steps in a row. Unpromising steps are
searched less deeply or left out, and a line that leads by far is taken on trust. Any such line gets
an evaluation's score, so a score of `PROVEN` or more, which only the rules give, is a proof.
"""

import math
import time
from collections import defaultdict
from collections.abc import Callable, Hashable, Sequence
from functools import cache
from typing import Protocol

from provoco_engine.evaluation import DECIDED
from provoco_engine.game import Rules
from provoco_engine.values import Side, Step

WIN = 1_000_000
"""Less the steps that it takes. Only the rules give such a score, never an evaluation."""
MAX_PLY = 200
PROVEN = WIN - 2 * MAX_PLY
EXACT, AT_LEAST, AT_MOST = range(3)
KNOWN = 255  # deeper than any search goes

# Tuned by matches.
SAFE_LEAD = 100  # With this much in hand for each step left to search, a line is taken as good.
SAFE_LEAD_DEPTH = 3
SORT_BY_EVALUATION_DEPTH = 3
UNREDUCED_STEPS = 3
REDUCTION = 0.5
NARROW_PLY, NARROW_DEPTH = 3, 4  # This far out, with this little left, only promising steps count.


class OutOfBudget(Exception):
    pass


class Tree(Protocol):
    """A search, which remembers what it finds from one question to the next."""

    @property
    def nodes(self) -> int: ...

    def know(self, state: Hashable, score: int) -> None:
        """Take this state's score as settled."""

    def begin(self, state: Hashable, last_node: float, seconds: float) -> None:
        """Stand at this state, with a new budget."""

    def score(self, step: Step, depth: int, alpha: int, beta: int) -> int:
        """For whoever takes this step. At depth 0 it only evaluates, and is never `OutOfBudget`."""


class PythonTree:
    def __init__(
        self,
        rules: Rules[Hashable],
        evaluate: Callable[[Hashable], int],
        promising: Callable[[Hashable, Sequence[Step]], Sequence[Step]] = lambda _, steps: steps,
    ) -> None:
        self._rules, self._evaluate, self._promising = rules, evaluate, promising
        self._table: dict[Hashable, tuple[int, int, int, Step | None]] = {}
        # Steps that have refuted others: in all, and the latest at each distance from the root.
        self._merit: dict[Side, dict[Step, int]] = {side: defaultdict(int) for side in Side}
        self._killers: dict[int, Step] = {}
        self._last_node = self._deadline = math.inf
        self.nodes = 0

    def know(self, state: Hashable, score: int) -> None:
        self._table[state] = KNOWN, score, EXACT, None

    def begin(self, state: Hashable, last_node: float, seconds: float) -> None:
        self._root, self._last_node = state, last_node
        self._deadline = time.perf_counter() + seconds

    def score(self, step: Step, depth: int, alpha: int, beta: int) -> int:
        side, child = self._rules.turn(self._root), self._rules.apply(self._root, step)
        return self._after(side, child, depth, alpha, beta, 1)

    def _after(
        self, side: Side, child: Hashable, depth: int, alpha: int, beta: int, ply: int
    ) -> int:
        """The score for `side`, who has just stepped to `child`."""
        self.nodes += 1
        again = self._rules.turn(child) is side
        if depth <= 0 or ply >= MAX_PLY:
            return self._evaluate(child) if again else -self._evaluate(child)
        if again:
            return self._search(child, depth, alpha, beta, ply)
        return -self._search(child, depth, -beta, -alpha, ply)

    def _search(self, state: Hashable, depth: int, alpha: int, beta: int, ply: int) -> int:
        if self.nodes >= self._last_node or time.perf_counter() >= self._deadline:
            raise OutOfBudget
        favourite = None
        if entry := self._table.get(state):
            searched, score, bound, favourite = entry
            score = sooner(score, -ply)
            usable = bound == EXACT or (score >= beta if bound == AT_LEAST else score <= alpha)
            if searched >= depth and usable:
                return score
        if beta - alpha == 1 and depth <= SAFE_LEAD_DEPTH and abs(beta) < DECIDED // 2:
            guess = self._evaluate(state)
            if guess - SAFE_LEAD * depth >= beta:
                return guess

        rules = self._rules
        side, steps = rules.turn(state), rules.steps(state)
        if not steps:
            winner = rules.winner(state)
            return 0 if winner is None else WIN - ply if winner is side else ply - WIN
        if len(steps) == 1:  # A forced step costs no depth.
            return self._after(side, rules.apply(state, steps[0]), depth, alpha, beta, ply + 1)

        # As with reductions, nothing may hide a win that is quicker than one already found.
        narrows = ply >= NARROW_PLY and depth <= NARROW_DEPTH and alpha < PROVEN
        few = self._promising(state, steps) if narrows else steps
        score, step = self._best_of(state, few, favourite, depth, alpha, beta, ply)
        if score <= -PROVEN and len(few) < len(steps):  # To prove a loss takes every step.
            score, step = self._best_of(state, steps, favourite, depth, alpha, beta, ply)
        if score >= beta:
            self._merit[side][step] += depth * depth
            self._killers[ply] = step
        bound = AT_LEAST if score >= beta else EXACT if score > alpha else AT_MOST
        self._table[state] = depth, sooner(score, ply), bound, step
        return score

    def _ordered(self, state: Hashable, steps: Sequence[Step], depth: int) -> list[Step]:
        side, apply = self._rules.turn(state), self._rules.apply
        if depth < SORT_BY_EVALUATION_DEPTH:
            return sorted(steps, key=self._merit[side].__getitem__, reverse=True)
        return sorted(steps, key=lambda step: -self._after(side, apply(state, step), 0, 0, 0, 0))

    def _best_of(
        self,
        state: Hashable,
        steps: Sequence[Step],
        favourite: Step | None,
        depth: int,
        alpha: int,
        beta: int,
        ply: int,
    ) -> tuple[int, Step]:
        """After the first step, each gets a cheap test of whether it could be any better."""
        steps = self._ordered(state, steps, depth)
        put_first(steps, self._killers.get(ply))
        put_first(steps, favourite)
        side, apply, after = self._rules.turn(state), self._rules.apply, self._after
        best, best_step = -WIN, steps[0]
        for tried, step in enumerate(steps):
            child = apply(state, step)
            if depth == 1 or not tried:
                score = after(side, child, depth - 1, alpha, beta, ply + 1)
            else:
                # Once there is a win, a quicker one must not be missed for want of depth.
                cut = 0 if alpha >= PROVEN else reduction(depth, tried)
                score = after(side, child, depth - 1 - cut, alpha, alpha + 1, ply + 1)
                if score > alpha and (cut or score < beta):
                    score = after(side, child, depth - 1, alpha, beta, ply + 1)
            if score > best:
                best, best_step = score, step
                if score >= beta:
                    break
                alpha = max(alpha, score)
        return best, best_step


@cache
def reduction(depth: int, tried: int) -> int:
    """The later a step comes in the order, the less deeply it is searched at first."""
    return round(math.log(depth) * math.log(tried) * REDUCTION) if tried >= UNREDUCED_STEPS else 0


def sooner(score: int, steps: int) -> int:
    """The table counts a proven win or loss from its own position, not from the root."""
    if abs(score) < PROVEN:
        return score
    return score + steps if score > 0 else score - steps


def put_first(steps: list[Step], step: Step | None) -> None:
    if step in steps:
        assert step is not None
        steps.insert(0, steps.pop(steps.index(step)))
