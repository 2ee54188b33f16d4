"""The nodes a second of the compiled search and of Python's, on the same positions."""

import math
import re
import time
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path

import provoco_engine as engine
from provoco.features.review.actions import REVIEW
from provoco.match.actions.computer import HINT, choose
from provoco_engine.games import GAMES
from provoco_engine.search.alphabeta import PythonTree
from provoco_engine.search.core import CoreTree, core_for
from provoco_engine.search.deepening import best_step
from provoco_engine.search.player import LEVELS

GAMES_PLAYED, EVERY = 2, 8  # It takes every eighth position of two games.
SECONDS = 0.5


def positions_of(game):
    for seed in range(GAMES_PLAYED):
        position, played = engine.start(game), []
        while not position.outcome and len(played) < 80:
            played.append(position)
            position = position.play(engine.best_move(position, nodes=5000, seed=seed))
        yield from played[2:-10:EVERY]


def nodes_and_seconds(tree, position):
    began = time.process_time()
    tree.begin(position.state, math.inf, SECONDS)
    found = best_step(tree, dict.fromkeys(position.legal_steps(), 0))
    return tree.nodes, time.process_time() - began, found.depth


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
    for game in GAMES:
        variant, slow, quick = engine.start(game).variant, [], []
        evaluation = variant.evaluation
        for position in positions_of(game):
            tree = PythonTree(variant.rules, evaluation.score, evaluation.promising)
            slow.append(nodes_and_seconds(tree, position))
            core = core_for(variant, evaluation)
            quick.append(nodes_and_seconds(CoreTree(core, math.inf), position))
        (python, shallow), (compiled, deep) = speed(slow), speed(quick)
        print(
            f"{game}: {compiled:,.0f} nodes a second against {python:,.0f},",
            f"or {compiled / python:.0f} times; depth {deep:.1f} against {shallow:.1f}",
        )
    with ProcessPoolExecutor(1, get_context("spawn")) as worker:
        print(f"A worker's memory peaks at {worker.submit(peak_after_every_job).result():.0f} MB.")
