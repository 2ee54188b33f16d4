"""Chooses a whole move, as well or as badly as asked."""

import math
import random
import time
from collections.abc import Collection, Hashable
from dataclasses import dataclass

from provoco_engine.errors import IllegalMove
from provoco_engine.game import DECIDED
from provoco_engine.position import Position
from provoco_engine.search.alphabeta import PROVEN, WIN, Found, Search
from provoco_engine.search.solver import OutOfNodes, Solver
from provoco_engine.text import Text

VARIETY = 8  # Moves that score within this of each other are a matter of taste.
REPETITION = 150  # what it costs to return to a position that the game has been in
FIRST_STEP_SHARE = 0.8  # of the budget that is left, when another step may follow
NODES_TO_CONFIRM = 50_000


@dataclass(frozen=True, slots=True)
class Strength:
    seconds: float = math.inf
    nodes: float = math.inf
    moves_ahead: int | None = None
    misjudgement: int = 0
    """The spread of an error in judging each position, so that mistakes look like a person's."""
    overlooks_threats: bool = False
    """It ignores the win in one that some games' evaluations would show it."""


LEVELS = {
    1: Strength(moves_ahead=1, misjudgement=600, overlooks_threats=True),
    2: Strength(nodes=600, moves_ahead=2, misjudgement=120),
    3: Strength(nodes=3000, misjudgement=40),
    4: Strength(seconds=3),
}


@dataclass(frozen=True, slots=True)
class Thought:
    position: Position
    move: str
    claim: int
    """The search's own score."""
    depth: int

    def confirmed_score(self) -> int:
        """For the side to move. A claim of a forced win stands only once the solver proves it."""
        if not is_proven(self.claim) or self._is_confirmed():
            return self.claim
        return DECIDED if self.claim > 0 else -DECIDED

    def _is_confirmed(self) -> bool:
        position, steps_to_go = self.position, WIN - abs(self.claim)
        within = steps_to_go // 2 + 1 if position.mid_move else (steps_to_go + 1) // 2
        winner = position.turn if self.claim > 0 else position.turn.other
        solver = Solver(position, winner, NODES_TO_CONFIRM)
        try:
            if winner is position.turn:
                return solver.wins(position, self.move, within)
            return solver.is_won(position, within)
        except OutOfNodes:
            return False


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
    position: Position, strength: Strength, seed: int | None = None, seen: Collection[Position] = ()
) -> Thought:
    """`seen` are the game's earlier positions, which the computer would rather not return to."""
    if not position.legal_steps():
        raise IllegalMove(Text("This game is over, so there is nothing left to play."))
    rules, evaluate, rng = position.variant.rules, position.variant.evaluate, random.Random(seed)
    deadline = time.perf_counter() + strength.seconds

    opponent, as_it_stands = position.turn.other, evaluate(position.state)

    def misjudge(state: Hashable) -> int:
        score = evaluate(state)
        if strength.overlooks_threats and score >= DECIDED and rules.turn(state) is opponent:
            score = 0 if abs(as_it_stands) >= DECIDED else -as_it_stands  # as if nothing changed
        return (
            score if abs(score) >= DECIDED else score + round(rng.gauss(0, strength.misjudgement))
        )

    search = Search(rules, misjudge if strength.misjudgement else evaluate)
    two_steps = position.mid_move or position.play(position.legal_steps()[0]).mid_move
    steps_a_move = 2 if two_steps else 1
    found: list[Found] = []
    before = position
    while not found or position.mid_move:
        steps = rng.sample(position.legal_steps(), len(position.legal_steps()))
        after = {step: position.play(step) for step in steps}
        bonuses = {
            step: rng.randint(0, VARIETY) - (REPETITION if after[step] in seen else 0)
            for step in steps
        }
        share = (
            FIRST_STEP_SHARE
            if any(each.mid_move and len(each.legal_steps()) > 1 for each in after.values())
            else 1
        )
        now = time.perf_counter()
        found.append(
            search.run(
                position.state,
                bonuses,
                last_node=search.nodes + (strength.nodes - search.nodes) * share,
                deadline=now + (deadline - now) * share,
                deepest=_steps_ahead(position, strength, steps_a_move),
            )
        )
        position = after[found[-1].step]
    return Thought(before, ",".join(each.step for each in found), found[0].score, found[0].depth)


def _steps_ahead(position: Position, strength: Strength, steps_a_move: int) -> int | None:
    if strength.moves_ahead is None:
        return None
    steps_made = 1 if position.mid_move else 0
    return strength.moves_ahead * steps_a_move - steps_made
