"""Matches between players: `python -m benchmarks.matches uct`, or `levels`.

Each opening is two random moves, played twice with the colours swapped. The interval is Wilson's.
"""

import argparse
import math
import random
import statistics
import time
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from functools import partial

from tqdm import tqdm

import provoco_engine as engine
from benchmarks.uct import uct_step
from provoco_engine.games import GAMES
from provoco_engine.search.player import LEVELS, Strength, think
from tests.games import random_game

LONGEST_GAME = 400  # then a draw
STRENGTHS = {
    "one second": Strength(seconds=1),
    **{f"level {n}": each for n, each in LEVELS.items()},
}
MATCHES = {
    "uct": ([("one second", "uct")], 40),
    "levels": ([("level 1", "random"), *((f"level {n + 1}", f"level {n}") for n in (1, 2, 3))], 20),
}


def play(game, players, scale, number):
    """The first player's points, and the depth and seconds of each of its unforced moves."""
    rng, own = random.Random(number), list(engine.Side)[number % 2]
    seen, thoughts = [random_game(engine.start(game), number // 2, limit=2)[-1][1]], []
    while not (position := seen[-1]).outcome and len(seen) < LONGEST_GAME:
        player = players[position.turn is not own]
        if player in STRENGTHS:
            began = time.perf_counter()
            full = STRENGTHS[player]
            strength = replace(full, seconds=full.seconds * scale, nodes=full.nodes * scale)
            thought = think(position, strength, rng.getrandbits(32), set(seen))
            if position.turn is own and len(position.legal_steps()) > 1:
                thoughts.append((thought.depth, time.perf_counter() - began))
            move = thought.move
        else:
            move = (
                uct_step(position, rng) if player == "uct" else rng.choice(position.legal_steps())
            )
        seen.append(position.play(move))
    winner = position.outcome and position.outcome.winner
    return 0.5 if winner is None else float(winner is own), thoughts


def interval(share, count, z=1.96):
    centre = share + z * z / (2 * count)
    spread = z * math.sqrt(share * (1 - share) / count + (z / count) ** 2 / 4)
    return [(centre + sign * spread) / (1 + z * z / count) for sign in (-1, 1)]


def report(pool, game, players, count, scale):
    title = f"{game}, {' against '.join(players)}"
    results = list(
        tqdm(pool.map(partial(play, game, players, scale), range(count)), title, count, False)
    )
    share = sum(points for points, _ in results) / count
    depths, seconds = zip(*(each for _, thoughts in results for each in thoughts), strict=True)
    low, high = interval(share, count)
    print(
        f"{title}: {share:.1%} of {count} games (95%: {low:.0%} to {high:.0%});",
        f"median depth {statistics.median(depths):g}, longest move {max(seconds):.2f} s",
        flush=True,
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kind", choices=MATCHES)
    parser.add_argument("--game", choices=GAMES)
    parser.add_argument("--jobs", type=int, help="games at a time (default: one a core)")
    parser.add_argument("--scale", type=float, default=1, help="of our time and node budgets")
    arguments = parser.parse_args()
    pairs, count = MATCHES[arguments.kind]
    with ProcessPoolExecutor(arguments.jobs) as pool:
        for players in pairs:
            for game in [arguments.game] if arguments.game else GAMES:
                report(pool, game, players, count, arguments.scale)
