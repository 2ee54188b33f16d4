"""What White's colour is worth at a club's strength, when levels 2 and 3 each play themselves.

Games differ through the levels' misjudgements. The interval is Wilson's.
"""

import argparse
import math
import random
from concurrent.futures import ProcessPoolExecutor
from functools import partial

from tqdm import tqdm

import provoco_engine as engine
from benchmarks.levels import LONGEST_GAME, interval
from provoco_engine.games import GAMES
from provoco_engine.search.player import strength_of, think

LEVELS = 2, 2, 3  # in turn, since level 3 takes several times as long


def whites_points(game, seed):
    rng, seen = random.Random(seed), [engine.start(game)]
    strength = strength_of(LEVELS[seed % len(LEVELS)], seen[0].variant)
    while not (position := seen[-1]).outcome and len(seen) < LONGEST_GAME:
        seen.append(position.play(think(position, strength, rng.getrandbits(32), set(seen)).move))
    return {"white": 1, "black": 0, None: 0.5}[position.outcome and position.outcome.winner]


def in_rating_points(share):
    return round(400 * math.log10(share / (1 - share)))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", default=GAMES)
    parser.add_argument("--count", type=int, default=600)
    parser.add_argument("--jobs", type=int, help="games at a time (default: one a core)")
    arguments = parser.parse_args()
    with ProcessPoolExecutor(arguments.jobs) as pool:
        for game in arguments.games:
            games = pool.map(partial(whites_points, game), range(arguments.count))
            share = sum(tqdm(games, game, arguments.count, False, disable=None)) / arguments.count
            low, high = interval(share, arguments.count)
            print(
                f"{game}: White scored {share:.1%} (95%: {low:.1%} to {high:.1%}),",
                f"which is worth {in_rating_points(share)} rating points",
                flush=True,
            )
