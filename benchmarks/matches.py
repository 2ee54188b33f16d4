"""Matches between players: `python -m benchmarks.matches KIND`.

Each game begins with two random moves, and is played twice with the colours swapped. With
`--usual-opening` only the computer's own choice of first move varies it. The interval is Wilson's.
"""

import argparse
import math
import random
import statistics
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from functools import cache, partial

from tqdm import tqdm

import provoco_engine as engine
from benchmarks.release import RELEASE, ReleasedComputer, check_out
from benchmarks.uct import uct_step
from provoco_engine.games import GAMES, usual_openings
from provoco_engine.search.player import LEVELS, Strength, strength_of, think
from tests.games import random_game

LONGEST_GAME = 400  # then a draw
RELEASED = {f"{RELEASE} at 3 s": {"seconds": 3}, f"{RELEASE} at 3,000 nodes": {"nodes": 3000}}
MATCHES = {
    "release": ([("one second", f"{RELEASE} at 3 s")], 40),
    "weights": ([("3,000 nodes", f"{RELEASE} at 3,000 nodes")], 100),
    "uct": ([("one second", "uct")], 40),
    "levels": (
        [("level 1", "random"), *((f"level {n + 1}", f"level {n}") for n in (1, 2, 3, 4))],
        20,
    ),
}


released_computer = cache(ReleasedComputer)


def strengths(variant):
    return {
        "one second": Strength(seconds=1),
        "3,000 nodes": Strength(nodes=3000),
        **{f"level {level}": strength_of(level, variant) for level in LEVELS},
    }


def play(opening, players, arguments, release, number):
    """The first player's points, the depth and seconds of its unforced moves, and the end."""
    rng, own = random.Random(number), list(engine.Side)[number % 2]
    if not arguments.usual_opening:
        opening = random_game(opening, number // 2, limit=2)[-1][1]
    seen, thoughts, scale = [opening], [], arguments.scale
    while not (position := seen[-1]).outcome and len(seen) < LONGEST_GAME:
        player = players[position.turn is not own]
        if strength := strengths(opening.variant).get(player):
            began = time.perf_counter()
            thought = think(position, strength.times(scale), rng.getrandbits(32), set(seen))
            if position.turn is own and len(position.legal_steps()) > 1:
                thoughts.append((thought.depth, time.perf_counter() - began))
            move = thought.move
        elif player in RELEASED:
            budget = {unit: amount * scale for unit, amount in RELEASED[player].items()}
            move = released_computer(release).move(seen, budget, rng.getrandbits(32))
        else:
            move = (
                uct_step(position, rng) if player == "uct" else rng.choice(position.legal_steps())
            )
        seen.append(position.play(move))
    winner = position.outcome and position.outcome.winner
    return 0.5 if winner is None else float(winner is own), thoughts, position.text


def interval(share, count, z=1.96):
    centre = share + z * z / (2 * count)
    spread = z * math.sqrt(share * (1 - share) / count + (z / count) ** 2 / 4)
    return [(centre + sign * spread) / (1 + z * z / count) for sign in (-1, 1)]


def report(pool, opening, players, count, arguments, release):
    title = f"{opening.variant.label}, {' against '.join(players)}"
    games = pool.map(partial(play, opening, players, arguments, release), range(count))
    points, thoughts, ends = zip(*tqdm(games, title, count, leave=False, disable=None), strict=True)
    share = sum(points) / count
    depths, seconds = zip(*(each for game in thoughts for each in game), strict=True)
    low, high = interval(share, count)
    print(
        f"{title}: {share:.1%} of {count} games (95%: {low:.0%} to {high:.0%});",
        f"{len(set(ends))} different ends,",
        f"median depth {statistics.median(depths):g}, longest move {max(seconds):.2f} s",
        flush=True,
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kind", choices=MATCHES)
    parser.add_argument("--game", choices=GAMES)
    parser.add_argument("--jobs", type=int, help="games at a time (default: one a core)")
    parser.add_argument("--scale", type=float, default=1, help="of the time and node budgets")
    parser.add_argument("--count", type=int, help="games in each match")
    parser.add_argument("--options", action="store_true", help="play all but the usual options")
    parser.add_argument("--usual-opening", action="store_true", help="make no random moves")
    arguments = parser.parse_args()
    pairs, count = MATCHES[arguments.kind]
    openings = [
        each
        for each in usual_openings()
        if arguments.game in (None, each.variant.name)
        and bool(each.variant.unusual_options) == arguments.options
    ]
    with tempfile.TemporaryDirectory() as release, ProcessPoolExecutor(arguments.jobs) as pool:
        check_out(RELEASE, release)
        for players in pairs:
            for opening in openings:
                report(pool, opening, players, arguments.count or count, arguments, release)
