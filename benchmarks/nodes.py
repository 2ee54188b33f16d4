"""The search's nodes a second, and the slowest answer of each of levels 1 to 3."""

import re
import time
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path

import provoco_engine as engine
from provoco.features.review.actions import REVIEW
from provoco.match.actions.computer import HINT, choose
from provoco_engine.compiled import IS_COMPILED
from provoco_engine.games import GAMES
from provoco_engine.search.player import LEVELS, Strength, strength_of, think

GAMES_PLAYED, EVERY = 2, 8  # It takes every eighth position of two games.
SECONDS = 0.5


def positions_of(game):
    for seed in range(GAMES_PLAYED):
        position, played = engine.start(game), []
        while not position.outcome and len(played) < 80:
            played.append(position)
            position = position.play(engine.best_move(position, nodes=5000, seed=seed))
        yield from played[2:-10:EVERY]


def timed(position, strength):
    began = time.process_time()
    thought = think(position, strength, seed=1)
    return thought.nodes, time.process_time() - began, thought.depth


def speed(searches):
    nodes, seconds, depths = zip(*searches, strict=True)
    return sum(nodes) / sum(seconds), sum(depths) / len(depths)


def peak_after_every_job():
    """In megabytes, on Linux. It runs in a fresh process, as a worker is."""
    for game in GAMES:
        for strength in (REVIEW, REVIEW.times(4), HINT, *LEVELS.values()):
            choose(engine.start(game), strength, [])
    return int(re.search(r"VmHWM:\s+(\d+)", Path("/proc/self/status").read_text())[1]) * 1024 / 1e6


if __name__ == "__main__":
    print("Compiled:" if IS_COMPILED else "Uncompiled:")
    for game in GAMES:
        positions = list(positions_of(game))
        nodes, depth = speed([timed(each, Strength(seconds=SECONDS)) for each in positions])
        slowest = [
            round(max(timed(each, strength_of(level, each.variant))[1] for each in positions), 3)
            for level in (1, 2, 3)
        ]
        print(f"{game}: {nodes:,.0f} nodes a second, to depth {depth:.1f}; levels 1-3: {slowest} s")
    with ProcessPoolExecutor(1, get_context("spawn")) as worker:
        print(f"A worker's memory peaks at {worker.submit(peak_after_every_job).result():.0f} MB.")
