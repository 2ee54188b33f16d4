"""What a review costs, and whether it names the move that a far longer search finds costliest."""

import argparse
import asyncio
import random
import time
from concurrent.futures import ProcessPoolExecutor
from functools import partial

import provoco_engine as engine
from provoco.core.reviews import mistakes, turning_points
from provoco.host import reviewing
from provoco.host.computer import REVIEW
from provoco_engine.games import GAMES
from provoco_engine.search.player import strength_of, think

LONGEST_GAME = 100


def casual_game(game, seed):
    """Between levels 2 and 3, which err much as club players do."""
    rng, seen, played = random.Random(seed), [engine.start(game)], []
    while not seen[-1].outcome and len(played) < LONGEST_GAME:
        level = strength_of(2 + (len(played) + seed) % 2, seen[-1].variant)
        played.append(think(seen[-1], level, rng.getrandbits(32), set(seen)).move)
        seen.append(seen[-1].play(played[-1]))
    return dict(enumerate(seen)), played


async def run(job):
    return job()


def compare(longer_by, game, seed):
    """Whether the costliest move was named, and a line to print."""
    positions, played = casual_game(game, seed)
    began = time.process_time()
    usual = asyncio.run(reviewing.opinions_of(positions, played, REVIEW, run))
    seconds = time.process_time() - began
    named = [point.number for point in turning_points(usual, played, engine.Side.WHITE)]
    longer = asyncio.run(reviewing.hindsight(positions, played, REVIEW.times(longer_by), run))
    worst = mistakes(list(longer.values())[::-1], played, engine.Side.WHITE)[0]
    for_fifty = 50 * seconds / len(played)
    return worst.number in named, (
        f"{game} {seed}: {len(played)} moves in {seconds:.1f} s, or {for_fifty:.1f} for 50;"
        f" named {named}; the costliest is {worst.number}, by {worst.swing:.0%}"
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=10, help="games of each")
    parser.add_argument("--game", choices=GAMES)
    parser.add_argument("--longer-by", type=float, default=20)
    parser.add_argument("--jobs", type=int, help="games at a time (default: one a core)")
    arguments = parser.parse_args()
    names = [arguments.game] if arguments.game else GAMES
    games, seeds = zip(*((g, seed) for seed in range(arguments.count) for g in names), strict=True)
    hits = 0
    with ProcessPoolExecutor(arguments.jobs) as pool:
        for was_named, line in pool.map(partial(compare, arguments.longer_by), games, seeds):
            hits += was_named
            print(line if was_named else f"{line}: MISSED", flush=True)
    print(f"It named the costliest move in {hits} of {len(games)} games.")
