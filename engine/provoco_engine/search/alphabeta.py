"""Alpha-beta over single steps, with a table.

Scores are for the side to move, which may take several steps in a row. Unpromising steps are
searched less deeply or left out, and a line that leads by far is taken on trust. Any such line gets
an evaluation's score, so a score of `PROVEN` or more, which only the rules give, is a proof.
"""

import math
import time
from array import array
from collections.abc import Callable, Hashable

from provoco_engine.search.node import MOST_STEPS, Node, Steps, number_of
from provoco_engine.search.scores import DECIDED, MAX_PLY, PROVEN, WIN
from provoco_engine.search.table import Table
from provoco_engine.values import Step

EXACT, AT_LEAST, AT_MOST = range(3)
KNOWN = 255  # deeper than any search goes
NO_STEP = 0xFFFF
KILLER, FAVOURITE, TAKEN = 1 << 40, 1 << 41, -(1 << 40)  # as ranks
NODES_BETWEEN_LOOKS = 64  # at the clock
LOGS = [0.0, *map(math.log, range(1, MOST_STEPS))]

# Tuned by matches.
SAFE_LEAD = 100  # With this much in hand for each step left to search, a line is taken as good.
SAFE_LEAD_DEPTH = 3
SORT_BY_EVALUATION_DEPTH = 3
UNREDUCED_STEPS = 3
REDUCTION = 0.5
NARROW_PLY, NARROW_DEPTH = 3, 4  # This far out, with this little left, only promising steps count.


class OutOfBudget(Exception):
    pass


class Ply:
    """What the search keeps at one distance from the root."""

    def __init__(self, node: Node, number: int) -> None:
        self.node, self.number = node, number
        self.steps = Steps()
        self.ranks = array("q", [0]) * MOST_STEPS
        self.best = self.killer = NO_STEP
        """The killer is the latest step that refuted another here."""
        self.next: Ply | None = None

    def list_steps(self) -> int:
        self.steps.count = 0
        self.node.list_steps(self.steps)
        return self.steps.count

    def take_step(self) -> int:
        """The first of those that rank highest. Most states need only a few, so none is sorted."""
        first = 0
        for place in range(1, self.steps.count):
            if self.ranks[place] > self.ranks[first]:
                first = place
        self.ranks[first] = TAKEN
        return self.steps.numbers[first]


class Tree:
    """A search, which remembers what it finds from one question to the next."""

    def __init__(
        self, root: Node, most_nodes: float, misjudge: Callable[[int, int], int] | None = None
    ) -> None:
        """`misjudge` is given each evaluation and the turn, and gives the score to go by."""
        self.root, self.table, self.misjudge = Ply(root, 0), Table(most_nodes), misjudge
        self.merit = array("I", [0]) * (2 << 16)
        """How much each step has refuted, by its number and then its side."""
        self.nodes = self.next_look = 0
        self.last_node = self.deadline = math.inf

    def know(self, state: Hashable, score: int) -> None:
        """Take this state's score as settled."""
        self.root.node.load(state)
        self.table.store(self.root.node.key(), score, NO_STEP, KNOWN, EXACT)

    def begin(self, state: Hashable, last_node: float, seconds: float) -> None:
        """Stand at this state, with a new budget."""
        self.root.node.load(state)
        self.root.list_steps()
        self.last_node, self.deadline, self.next_look = last_node, time.perf_counter() + seconds, 0

    def score(self, step: Step, depth: int, alpha: int, beta: int) -> int:
        """For whoever takes this step. At depth 0 it only evaluates, and is never `OutOfBudget`."""
        return self._after(self.root, number_of(step.start, step.end), depth, alpha, beta)

    def _after(self, at: Ply, step: int, depth: int, alpha: int, beta: int) -> int:
        self.nodes += 1
        if at.next is None:
            at.next = Ply(at.node.child(), at.number + 1)
        child = at.next
        child.node.follow(step)
        again = child.node.turn == at.node.turn
        if depth <= 0 or child.number >= MAX_PLY:
            score = self._evaluate(child.node)
            return score if again else -score
        if again:
            return self._search(child, depth, alpha, beta)
        return -self._search(child, depth, -beta, -alpha)

    def _evaluate(self, node: Node) -> int:
        table, key = self.table, node.key()
        entry = key & table.last_evaluation
        if table.evaluated[entry] != key:
            table.evaluated[entry], table.evaluations[entry] = key, node.evaluate()
        if self.misjudge is None:
            return table.evaluations[entry]
        return self.misjudge(table.evaluations[entry], node.turn)

    def _require_budget(self) -> None:
        if self.nodes >= self.last_node:
            raise OutOfBudget
        if self.nodes >= self.next_look:
            if time.perf_counter() >= self.deadline:
                raise OutOfBudget
            self.next_look = self.nodes + NODES_BETWEEN_LOOKS

    def _search(self, at: Ply, depth: int, alpha: int, beta: int) -> int:
        node, ply, table = at.node, at.number, self.table
        # A node that can't see a win in one gets to try every reply, whatever the budget.
        if ply > 1 or node.sees_threats:
            self._require_budget()
        key, favourite = node.key(), NO_STEP
        entry = table.find(key)
        if entry >= 0:
            score, bound = sooner(table.scores[entry], -ply), table.bounds[entry]
            usable = bound == EXACT or (score >= beta if bound == AT_LEAST else score <= alpha)
            if table.depths[entry] >= depth and usable:
                return score
            favourite = table.favourites[entry]
        if beta - alpha == 1 and depth <= SAFE_LEAD_DEPTH and abs(beta) < DECIDED // 2:
            guess = self._evaluate(node)
            if guess - SAFE_LEAD * depth >= beta:
                return guess

        count = at.list_steps()
        if count == 0:
            return node.result() * (WIN - ply)
        if count == 1:  # A forced step costs no depth.
            return self._after(at, at.steps.numbers[0], depth, alpha, beta)

        # As with reductions, nothing may hide a win that is quicker than one already found.
        # The levels that misjudge seldom look this far, and were tuned with every step.
        if ply >= NARROW_PLY and depth <= NARROW_DEPTH and alpha < PROVEN and self.misjudge is None:
            node.keep_promising(at.steps)
        score = self._best_of(at, favourite, depth, alpha, beta)
        if score <= -PROVEN and at.steps.count < count:  # To prove a loss takes every step.
            at.list_steps()
            score = self._best_of(at, favourite, depth, alpha, beta)
        if score >= beta:
            self.merit[at.best << 1 | node.turn] += depth * depth
            at.killer = at.best
        bound = AT_LEAST if score >= beta else EXACT if score > alpha else AT_MOST
        table.store(key, sooner(score, ply), at.best, depth, bound)
        return score

    def _rank(self, at: Ply, favourite: int, depth: int) -> None:
        for place in range(at.steps.count):
            step = at.steps.numbers[place]
            if depth >= SORT_BY_EVALUATION_DEPTH:
                rank = self._after(at, step, 0, 0, 0)
            else:
                rank = self.merit[step << 1 | at.node.turn]
            at.ranks[place] = (
                FAVOURITE if step == favourite else KILLER if step == at.killer else rank
            )

    def _best_of(self, at: Ply, favourite: int, depth: int, alpha: int, beta: int) -> int:
        """After the first step, each gets a cheap test of whether it could be any better."""
        self._rank(at, favourite, depth)
        best = -WIN
        for tried in range(at.steps.count):
            step = at.take_step()
            if depth == 1 or not tried:
                score = self._after(at, step, depth - 1, alpha, beta)
            else:
                # Once there is a win, a quicker one must not be missed for want of depth.
                cut = 0 if alpha >= PROVEN else reduction(depth, tried)
                score = self._after(at, step, depth - 1 - cut, alpha, alpha + 1)
                if score > alpha and (cut or score < beta):
                    score = self._after(at, step, depth - 1, alpha, beta)
            if score > best:
                best, at.best = score, step
                if score >= beta:
                    break
                alpha = max(alpha, score)
        return best


def reduction(depth: int, tried: int) -> int:
    """The later a step comes in the order, the less deeply it is searched at first."""
    return int(LOGS[depth] * LOGS[tried] * REDUCTION + 0.5) if tried >= UNREDUCED_STEPS else 0


def sooner(score: int, steps: int) -> int:
    """The table counts a proven win or loss from its own position, not from the root."""
    if abs(score) < PROVEN:
        return score
    return score + steps if score > 0 else score - steps
