"""What the first move is worth: White's score when the computer plays itself.

Games differ through its varied first moves. The interval is Wilson's.
"""

import argparse
import random
from concurrent.futures import ProcessPoolExecutor
from functools import partial

from tqdm import tqdm

import provoco_engine as engine
from benchmarks.levels import LONGEST_GAME, interval
from provoco_engine.games import GAMES
from provoco_engine.search.player import Strength, think


def play(game, nodes, seed):
    """White's points, and the position that it ended in."""
    rng, seen = random.Random(seed), [engine.start(game)]
    while not (position := seen[-1]).outcome and len(seen) < LONGEST_GAME:
        move = think(position, Strength(nodes=nodes), rng.getrandbits(32), set(seen)).move
        seen.append(position.play(move))
    winner = position.outcome and position.outcome.winner
    return {"white": 1, "black": 0, None: 0.5}[winner], position.text


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=700)
    parser.add_argument("--nodes", type=int, default=10_000)
    parser.add_argument("--jobs", type=int, help="games at a time (default: one a core)")
    arguments = parser.parse_args()
    with ProcessPoolExecutor(arguments.jobs) as pool:
        for game in GAMES:
            games = pool.map(partial(play, game, arguments.nodes), range(arguments.count))
            played = set(tqdm(games, game, arguments.count, leave=False, disable=None))
            share = sum(points for points, _ in played) / len(played)
            low, high = interval(share, len(played))
            print(
                f"{game}: White scored {share:.1%} in {len(played)} different games",
                f"(95%: {low:.1%} to {high:.1%})",
                flush=True,
            )
