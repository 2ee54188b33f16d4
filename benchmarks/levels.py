"""Each of the computer's levels against the one below, and level 1 against random play.

Each game begins with two random moves, and is played twice with the colours swapped. The interval
is Wilson's.
"""

import argparse
import math
import random
from concurrent.futures import ProcessPoolExecutor
from functools import partial

from tqdm import tqdm

import provoco_engine as engine
from provoco_engine.games import GAMES
from provoco_engine.search.player import LEVELS, strength_of, think
from tests.games import random_game

LONGEST_GAME = 400  # then a draw


def play(game, level, number):
    """The higher level's points."""
    rng, own = random.Random(number), list(engine.Side)[number % 2]
    seen = [random_game(engine.start(game), number // 2, limit=2)[-1][1]]
    while not (position := seen[-1]).outcome and len(seen) < LONGEST_GAME:
        if movers_level := level - (position.turn is not own):
            strength = strength_of(movers_level, position.variant)
            move = think(position, strength, rng.getrandbits(32), set(seen)).move
        else:
            move = rng.choice(position.legal_steps())
        seen.append(position.play(move))
    winner = position.outcome and position.outcome.winner
    return 0.5 if winner is None else float(winner is own)


def interval(share, count, z=1.96):
    centre = share + z * z / (2 * count)
    spread = z * math.sqrt(share * (1 - share) / count + (z / count) ** 2 / 4)
    return [(centre + sign * spread) / (1 + z * z / count) for sign in (-1, 1)]


def report(pool, game, level, count):
    title = f"{game.capitalize()}, level {level} against {level - 1 or 'random play'}"
    games = pool.map(partial(play, game, level), range(count))
    share = sum(tqdm(games, title, count, leave=False, disable=None)) / count
    low, high = interval(share, count)
    print(f"{title}: {share:.1%} of {count} games (95%: {low:.0%} to {high:.0%})", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--game", choices=GAMES)
    parser.add_argument("--level", type=int, choices=LEVELS)
    parser.add_argument("--count", type=int, default=20, help="games in each match")
    arguments = parser.parse_args()
    with ProcessPoolExecutor() as pool:
        for level in [arguments.level] if arguments.level else LEVELS:
            for game in [arguments.game] if arguments.game else GAMES:
                report(pool, game, level, arguments.count)
