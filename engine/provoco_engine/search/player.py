"""Chooses a whole move, as well or as badly as asked."""

import math
import random
import time
from collections import defaultdict
from collections.abc import Callable, Collection, Hashable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import NamedTuple

from provoco_engine.errors import IllegalMove
from provoco_engine.evaluation import Evaluation
from provoco_engine.game import Variant
from provoco_engine.position import Position
from provoco_engine.search.alphabeta import Tree
from provoco_engine.search.deepening import Found, best_step
from provoco_engine.search.scores import DECIDED, PROVEN
from provoco_engine.symmetry import copies
from provoco_engine.text import Text
from provoco_engine.values import Side, Step

VARIETY = 8  # Moves that score within this of each other are a matter of taste.
OPENING_VARIETY = 200  # for each side's first move, or every game would begin alike
REPETITION = 150  # what it costs to return to a position that the game has been in
FIRST_STEP_SHARE = 0.8  # of the budget that is left, when another step may follow


@dataclass(frozen=True, slots=True)
class Strength:
    seconds: float = math.inf
    nodes: float = math.inf
    effort: float = math.inf
    """The nodes of about so many seconds. Unlike time, they are the same on a busy machine."""
    moves_ahead: int | None = None
    """At most."""
    misjudgement: int = 0
    """The spread of an error in judging each position, so that mistakes look like a person's."""
    overlooks_threats: bool = False
    """It ignores the win in one that some games' evaluations would show it."""
    varies: bool = True
    """It chooses by lot among moves that are nearly as good as the best."""

    def times(self, factor: float) -> "Strength":
        seconds, nodes, effort = (factor * each for each in (self.seconds, self.nodes, self.effort))
        return replace(self, seconds=seconds, nodes=nodes, effort=effort)


LEVELS = {
    1: Strength(nodes=10_000, moves_ahead=1, misjudgement=600, overlooks_threats=True),
    2: Strength(nodes=600, moves_ahead=2, misjudgement=120),
    3: Strength(nodes=3000, misjudgement=40),
    4: Strength(nodes=120_000),
    5: Strength(seconds=3),
}


def strength_of(level: int, variant: Variant) -> Strength:
    strength, restraint = LEVELS[level], (*variant.evaluation.restraints, 1)[level - 1]
    misjudgement = round(strength.misjudgement * restraint)
    return replace(strength, nodes=strength.nodes / restraint**2, misjudgement=misjudgement)


class Thought(NamedTuple):
    move: str
    score: int
    """For the side to move."""
    depth: int
    nodes: int


def is_proven(score: int) -> bool:
    """Whether a score stands for a win or loss that the search followed to the end."""
    return abs(score) >= PROVEN


def best_move(
    position: Position, seconds: float = 1.0, nodes: int | None = None, seed: int | None = None
) -> str:
    """The text of a whole move, or of the rest of one that has been begun.

    With `nodes`, time is ignored, and the same `seed` always gives the same move.
    """
    budget = seconds if nodes is None else nodes
    if not 0 <= budget < math.inf:
        raise ValueError(f"A search needs a budget of zero or more, not {budget}.")
    strength = Strength(seconds=seconds) if nodes is None else Strength(nodes=nodes)
    return think(position, strength, seed).move


def think(
    position: Position,
    strength: Strength,
    seed: int | None = None,
    seen: Collection[Position] = (),
    *,
    known: Mapping[Position, int] | None = None,
    but: Collection[str] = (),
    evaluation: Evaluation[Hashable] | None = None,
) -> Thought:
    """`seen` are the game's earlier positions, which the computer would rather not return to.

    `known` are scores to take as settled, and `but` first steps to leave out, though not all.
    """
    if not position.legal_steps():
        raise IllegalMove(Text("This game is over, so there is nothing left to play."))
    rng, deadline = random.Random(seed), time.perf_counter() + strength.seconds
    evaluation = evaluation or position.variant.evaluation
    nodes = min(strength.nodes, strength.effort * evaluation.nodes_a_second())
    misjudge = _misjudging(position, strength, evaluation, rng) if strength.misjudgement else None
    tree = Tree(evaluation.root(), nodes, misjudge)
    for each, score in (known or {}).items():
        tree.know(each.state, score)
    is_first_move = len(seen) <= 2 and position.usual_opening in (position, *seen)
    two_steps = position.mid_move or position.play(position.legal_steps()[0]).mid_move
    found: list[Found] = []
    while not found or position.mid_move:
        steps = [step for step in position.legal_steps() if found or step not in but]
        rng.shuffle(steps)
        if strength.varies and is_first_move and not found:
            bonuses = _opening_bonuses(position, steps, rng)
        else:
            bonuses = {step: rng.randint(0, VARIETY if strength.varies else 0) for step in steps}
        for step in steps if seen else ():
            bonuses[step] -= REPETITION if position.play(step) in seen else 0
        share = FIRST_STEP_SHARE if two_steps and not position.mid_move else 1
        last_node = tree.nodes + (nodes - tree.nodes) * share
        tree.begin(position.state, last_node, (deadline - time.perf_counter()) * share)
        found.append(best_step(tree, bonuses, _steps_ahead(position, strength, two_steps)))
        position = position.play(found[-1].step)
    return Thought(
        ",".join(each.step for each in found), found[0].score, found[0].depth, tree.nodes
    )


def _misjudging(
    position: Position, strength: Strength, evaluation: Evaluation[Hashable], rng: random.Random
) -> Callable[[int, int], int]:
    own_turn, as_it_stands = list(Side).index(position.turn), evaluation.score(position.state)

    def misjudge(score: int, turn: int) -> int:
        if strength.overlooks_threats and score == DECIDED and turn != own_turn:
            score = 0 if abs(as_it_stands) >= DECIDED else -as_it_stands  # as if nothing changed
        error = round(rng.gauss(0, strength.misjudgement))
        return score if abs(score) >= DECIDED else score + error

    return misjudge


def _opening_bonuses(
    position: Position, steps: Sequence[Step], rng: random.Random
) -> dict[Step, int]:
    """Mirror images share one, or the best move would have a dozen draws at the highest."""
    drawn: dict[str, int] = defaultdict(partial(rng.randint, 0, OPENING_VARIETY))
    return {step: drawn[min(copies(position.play(step)))] for step in steps}


def _steps_ahead(position: Position, strength: Strength, two_steps: bool) -> int | None:
    if strength.moves_ahead is None:
        return None
    steps_made = 1 if position.mid_move else 0
    return strength.moves_ahead * (2 if two_steps else 1) - steps_made
