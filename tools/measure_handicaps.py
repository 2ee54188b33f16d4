"""Measures what each handicap step is worth: `python -m tools.measure_handicaps GAME`.

A simulated club of unequal members plays at every step, and one fit gives their ratings and the
steps' worth together. Copy the worth into the game's `handicaps`.
"""

import argparse
import math
import random
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize
from scipy.special import expit, log_expit
from tqdm import tqdm

from provoco_engine import handicaps
from provoco_engine.games import GAMES, start
from provoco_engine.position import Position
from provoco_engine.search.player import Strength, think
from provoco_engine.values import Side

CLUB = [Strength(nodes=300, moves_ahead=2, misjudgement=each) for each in (900, 560, 350, 210, 110)]
"""The weakest first: from a beginner who sees a threat to about the computer's level 2."""
LONGEST_GAME = 200  # moves
POINTS = 400 / math.log(10)  # of rating, for each unit of the log of the odds


class Played(NamedTuple):
    step: int
    white: int
    black: int
    """Places in `CLUB`."""
    whites_points: float


def play(opening: Position, white: Strength, black: Strength, rng: random.Random) -> float:
    """Gives White's points."""
    seen = [opening]
    while not (position := seen[-1]).outcome and len(seen) < LONGEST_GAME:
        strength = white if position.turn is Side.WHITE else black
        seen.append(position.play(think(position, strength, rng.getrandbits(32), set(seen)).move))
    winner = position.outcome.winner if position.outcome else None
    return {Side.WHITE: 1, Side.BLACK: 0, None: 0.5}[winner]


def sample(game: str, seed: int) -> Played:
    """A handicap goes to the weaker of a pair, as it would in a club."""
    rng, openings = random.Random(seed), handicaps.openings(start(game).variant)
    step, pair = seed % len(openings), rng.sample(range(len(CLUB)), 2)
    white, black = sorted(pair) if step else pair
    return Played(step, white, black, play(openings[step], CLUB[white], CLUB[black], rng))


def fit(games: list[Played]) -> tuple[list[int], list[int]]:
    """The likeliest ratings, with the weakest at 0, and White's lead at each step."""
    step, white, black = np.array([each[:3] for each in games]).T
    points = np.array([each.whites_points for each in games])
    terms = np.eye(len(CLUB))[white] - np.eye(len(CLUB))[black]
    terms = np.hstack([terms[:, 1:], np.eye(step.max() + 1)[step]])

    def surprise(values: NDArray[np.float64]) -> float:
        lead = terms @ values
        return -float(points @ log_expit(lead) + (1 - points) @ log_expit(-lead))

    found = [round(POINTS * each) for each in minimize(surprise, np.zeros(terms.shape[1])).x]
    return [0, *found[: len(CLUB) - 1]], found[len(CLUB) - 1 :]


def surplus(games: list[Played], ratings: list[int], leads: list[int]) -> float:
    """By how much White's mean score beat what the fit expects."""
    return float(
        np.mean(
            [
                points - expit((ratings[white] - ratings[black] + leads[step]) / POINTS)
                for step, white, black, points in games
            ]
        )
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", default=GAMES)
    parser.add_argument("--count", type=int, default=1200)
    arguments = parser.parse_args()
    with ProcessPoolExecutor() as pool:
        for game in arguments.games:
            playing = pool.map(partial(sample, game), range(arguments.count), chunksize=10)
            games = list(tqdm(playing, game, arguments.count, leave=False, disable=None))
            ratings, leads = fit(games)
            print(f"{game}: the members rate {ratings}. White's lead, from step 0: {leads}")
            for place in range(len(CLUB) - 1):
                own = [each for each in games if each.step and each.white == place]
                print(f"  given steps, member {place} scored {surplus(own, ratings, leads):+.0%}")


if __name__ == "__main__":
    main()
