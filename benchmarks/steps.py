"""Random steps a second through `legal_steps` and `play`, in whole games from the start."""

import random
import time

import provoco_engine as engine
from provoco_engine.games import GAMES

# Ludii stops a game at 2,500 steps. Some random games of Impedio get there, shuffling the last few
# piles, and those steps are cheap. Stopping at 200 shows the speed without them.
LIMITS = (2500, 200)


def steps_a_second(game, longest_game, seed, seconds=2.0):
    choose = random.Random(seed).choice
    count, began = 0, time.perf_counter()
    while (elapsed := time.perf_counter() - began) < seconds:
        position = engine.start(game)
        for _ in range(longest_game):
            if not (steps := position.legal_steps()):
                break
            position = position.play(choose(steps))
            count += 1
    return count / elapsed


for name in GAMES:
    for limit in LIMITS:
        runs = (f"{steps_a_second(name, limit, seed):,.0f}" for seed in range(3))
        print(f"{name}, games cut at {limit} steps:", *runs)
