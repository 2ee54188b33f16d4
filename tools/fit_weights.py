"""Fits a game's weights to seeded self-play: `python -m tools.fit_weights GAME`.

It starts from weights of zero. Each generation plays itself, and the next is
fitted, by logistic regression, to foresee what those searches went on to find. Other options start
from the weights of the usual ones, and keep those unless their own win a match. Budgets are in
nodes, so a busy machine changes nothing. Another kind of processor may round the regression
differently, and so arrive at other weights of much the same strength.
"""

import argparse
import json
import random
from collections.abc import Hashable, Sequence
from concurrent.futures import Executor, ProcessPoolExecutor
from functools import partial
from itertools import chain
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import optimize, sparse, special
from tqdm import tqdm

from provoco_engine import Position, Side, start
from provoco_engine.compiled import IS_COMPILED
from provoco_engine.evaluation import Evaluation
from provoco_engine.games import GAMES, usual_openings
from provoco_engine.search.player import Strength, think
from provoco_engine.search.scores import DECIDED, ODDS

Vector = NDArray[np.float64]

BATCH = 50  # games
LONGEST_GAME = 200  # moves
MOST_RANDOM_AT_FIRST = 6


class Plan(NamedTuple):
    generations: Sequence[int] = (2, 2, 4, 8, 16)
    """The batches that each plays."""
    nodes: int = 5000
    random_moves: float = 0.05
    """Their share, so that it also learns from what it wouldn't play."""
    hindsight: float = 0.8
    """The share of a position's label that comes from the next position's."""
    caution: float = 10
    """How firmly a weight is held to the last generation's."""


PLANS = {
    "differo": Plan((4, 4, 8, 8, 16, 32, 64, 112), nodes=3000),
    "impedio": Plan((2, 2, 4, 4, 8, 16, 32, 56, 96, 120), nodes=2000),
    # Its games are long, and what an early move is worth shows only at the end.
    "unmergo": Plan(
        [1] * 6 + [2] * 6 + [4] * 4 + [8] * 3 + [16],
        nodes=2500,
        random_moves=0.03,
        hindsight=0.93,
        caution=100,
    ),
}
OTHER_OPTIONS = (1, 1, 2, 2)  # their generations
MATCH = 200  # games


class Examples(NamedTuple):
    features: sparse.csr_array[Any]
    chances: Vector
    """Of the side to move."""


def self_play(
    plan: Plan, opening: Position, evaluation: Evaluation[Hashable], seed: str
) -> dict[Position, float]:
    """White's chances in each position of one game, as they look in hindsight."""
    rng, position = random.Random(seed), opening
    at_first = rng.randint(1, MOST_RANDOM_AT_FIRST)
    search = Strength(nodes=plan.nodes, varies=False)
    played: list[tuple[list[Position], float, bool]] = []
    while position.legal_steps() and len(played) < LONGEST_GAME:
        thought = think(position, search, rng.getrandbits(32), evaluation=evaluation)
        chances = special.expit(thought.score / ODDS * (1 if position.turn is Side.WHITE else -1))
        is_random = len(played) < at_first or rng.random() < plan.random_moves
        first, *rest = thought.move.split(",")
        halfway = [position.play(first)] if rest else []
        played.append(([position, *halfway], float(chances), is_random))
        position = _random_move(position, rng) if is_random else position.play(thought.move)
    return _in_hindsight(played, position, plan.hindsight)


def _random_move(position: Position, rng: random.Random) -> Position:
    position = position.play(rng.choice(position.legal_steps()))
    return _random_move(position, rng) if position.mid_move else position


def _in_hindsight(
    played: Sequence[tuple[list[Position], float, bool]], last: Position, share: float
) -> dict[Position, float]:
    winner = last.outcome.winner if last.outcome else None
    later, labels = {Side.WHITE: 1, Side.BLACK: 0, None: 0.5}[winner], {}
    for positions, chances, was_random in reversed(played):
        later = chances if was_random else share * later + (1 - share) * chances
        labels.update(dict.fromkeys(positions, later))
    return labels


def play_batch(plan: Plan, opening: Position, weights: Sequence[int], seed: str) -> Examples:
    evaluation = opening.variant.game.evaluation(opening.variant.rules, weights)
    rows, chances = [], []
    for game in range(BATCH):
        for position, whites in self_play(plan, opening, evaluation, f"{seed} {game}").items():
            if abs(evaluation.score(position.state)) < DECIDED:
                rows.append(list(evaluation.features(position.state)))
                chances.append(whites if position.turn is Side.WHITE else 1 - whites)
    pairs = np.fromiter(chain.from_iterable(chain.from_iterable(rows)), np.float32).reshape(-1, 2)
    starts = np.cumsum([0, *map(len, rows)], dtype=np.int32)
    features = sparse.csr_array(
        (pairs[:, 1].copy(), pairs[:, 0].astype(np.int32), starts), (len(rows), evaluation.size)
    )
    features.sum_duplicates()
    features.eliminate_zeros()
    return Examples(features, np.array(chances))


def fit(batches: Sequence[Examples], weights: Sequence[int], caution: float) -> list[int]:
    features = sparse.vstack([each.features for each in batches], format="csr", dtype=np.float64)
    chances = np.concatenate([each.chances for each in batches])
    before = features @ np.array(weights) / ODDS
    # The optimiser needs far fewer rounds when its variables matter about equally.
    scale = 1 / np.sqrt(features.power(2).sum(axis=0) / 4 + caution)

    def loss_and_slope(scaled: Vector) -> tuple[float, Vector]:
        change = scaled * scale
        logits = before + features @ change
        loss = (np.logaddexp(0, logits) - chances * logits).sum() + caution * (change**2).sum() / 2
        return loss, (features.T @ (special.expit(logits) - chances) + caution * change) * scale

    best = optimize.minimize(
        loss_and_slope,
        np.zeros(len(weights)),
        jac=True,
        method="L-BFGS-B",
        options={"maxiter": 300},
    )
    return [round(each) for each in np.array(weights) + best.x * scale * ODDS]


def improve(pool: Executor, opening: Position, weights: list[int], plan: Plan) -> list[int]:
    label = opening.variant.label
    earlier: list[Examples] = []
    with tqdm(desc=label, total=BATCH * sum(plan.generations), unit="game", disable=None) as bar:
        for generation, count in enumerate(plan.generations):
            seeds = [f"{label} {generation} {batch}" for batch in range(count)]
            batches = []
            for batch in pool.map(partial(play_batch, plan, opening, weights), seeds):
                batches.append(batch)
                bar.update(BATCH)
            weights, earlier = fit([*earlier, *batches], weights, plan.caution), batches
    return weights


def points_for(
    plan: Plan, opening: Position, own: Sequence[int], other: Sequence[int], game: int
) -> float:
    """Games 0 and 1 begin with the same random moves, and swap the colours. And so on."""
    rng, side, variant = random.Random(game // 2), list(Side)[game % 2], opening.variant
    judges = {
        each: variant.game.evaluation(variant.rules, weights)
        for each, weights in ((side, own), (side.other, other))
    }
    position, search = _random_move(_random_move(opening, rng), rng), Strength(nodes=plan.nodes)
    for _ in range(LONGEST_GAME):
        if outcome := position.outcome:
            return {side: 1, side.other: 0, None: 0.5}[outcome.winner]
        thought = think(position, search, rng.getrandbits(32), evaluation=judges[position.turn])
        position = position.play(thought.move)
    return 0.5


def adapt(pool: Executor, opening: Position, usual: list[int], plan: Plan) -> list[int]:
    """To other options. So few games can make the weights worse."""
    own = improve(pool, opening, usual, plan._replace(generations=OTHER_OPTIONS))
    points = sum(pool.map(partial(points_for, plan, opening, own, usual), range(MATCH)))
    return own if points > MATCH / 2 else usual


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", choices=GAMES)
    parser.add_argument("--jobs", type=int, help="processes (default: one a core)")
    arguments = parser.parse_args()
    if not IS_COMPILED:
        parser.exit(1, "This needs the compiled search. Install again, with a C compiler.\n")
    usual = start(arguments.game)
    kind = usual.variant.game.evaluation
    with ProcessPoolExecutor(arguments.jobs) as pool:
        plan = PLANS.get(arguments.game, Plan())
        weights = improve(pool, usual, [0] * kind.size, plan)
        fitted = {
            each.variant.label: weights if each == usual else adapt(pool, each, weights, plan)
            for each in usual_openings()
            if each.variant.name == arguments.game
        }
    lines = [f"{json.dumps(label)}: {json.dumps(each)}" for label, each in fitted.items()]
    kind.file().write_text("{\n" + ",\n".join(lines) + "\n}\n", "utf-8")


if __name__ == "__main__":
    main()
