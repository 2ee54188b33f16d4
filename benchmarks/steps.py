"""Random steps a second through `legal_steps` and `play`, in whole games from the start."""

import random
import time

import provoco_engine as engine
from provoco_engine.games import GAMES

LONGEST_GAME = 2500  # Some random games of Impedio never end. Ludii stops here too.


def steps_a_second(game: str, seed: int, seconds: float = 2.0) -> float:
    choose = random.Random(seed).choice
    count, began = 0, time.perf_counter()
    while (elapsed := time.perf_counter() - began) < seconds:
        position = engine.start(game)
        for _ in range(LONGEST_GAME):
            if not (steps := position.legal_steps()):
                break
            position = position.play(choose(steps))
            count += 1
    return count / elapsed


for name in GAMES:
    print(name, *(f"{steps_a_second(name, seed):,.0f}" for seed in range(3)))
