"""Quick, varied games for the puzzle miner. The same seed gives the same game."""

import random

from provoco_engine import Position
from provoco_engine.search.scores import DECIDED
from provoco_engine.values import Step

LONGEST_GAME = 250  # moves
MISJUDGEMENT = 40


def play_out(position: Position, rng: random.Random, keep_close: bool) -> list[Position]:
    """The position before each move, up to the end or to a win that is plain to see.

    With `keep_close`, whoever is ahead takes less care, so that the ending decides the game.
    """
    evaluate, care = position.variant.evaluation.score, rng.randint(6, 14)
    positions: list[Position] = []
    while position.legal_steps() and len(positions) < LONGEST_GAME:
        if not position.mid_move:
            positions.append(position)
        standing = evaluate(position.state)
        if standing >= DECIDED:
            break
        choices = 2 if keep_close and standing > 0 else care
        position = position.play(_best_of_a_few(position, rng, choices))
    return positions


def _best_of_a_few(position: Position, rng: random.Random, choices: int) -> Step:
    """Steps that lose at once don't count among the few."""
    rules, steps = position.variant.rules, position.legal_steps()
    scores: dict[Step, float] = {}
    for step in rng.sample(steps, len(steps)):
        after = rules.apply(position.state, step)
        score = position.variant.evaluation.score(after) * (1 if rules.mid_move(after) else -1)
        scores[step] = score + rng.gauss(0, MISJUDGEMENT)
        if score > -DECIDED:
            choices -= 1
        if not choices:
            break
    return max(scores, key=scores.__getitem__)
