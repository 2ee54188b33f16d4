"""The processor time and size of a warm board, a 100-move replay, and the longest replay."""

import statistics
import time
from dataclasses import replace
from functools import partial

import provoco_engine as engine
from provoco.render.picture import png
from provoco.render.replay import frames_shown, gif_parts
from provoco.render.scene import Scene
from provoco_engine.games import GAMES
from tests.games import random_game


def timed(jobs):
    """The milliseconds that each job took, and the size of each result."""
    times, sizes = [], []
    for job in jobs:
        began = time.process_time()
        sizes.append(len(job()))
        times.append((time.process_time() - began) * 1000)
    return times, sizes


def spread(times):
    slow = sorted(times)[len(times) * 99 // 100]
    return f"{statistics.median(times):.1f} ms (99% within {slow:.1f})"


def scenes(opening, count):
    """Random games end to end, so that there are enough moves."""
    played = []
    while len(played) < count:
        played += random_game(opening, seed=len(played), limit=120)
    return [
        replace(Scene.in_replay(after, number, move), match_number=1234)
        for number, (move, after) in enumerate(played[:count], 1)
    ]


for opening in [*map(engine.start, GAMES), engine.start("unmergo", size=7)]:
    game = scenes(opening, 2501)
    timed(partial(png, scene) for scene in game[:200])
    times, sizes = timed(partial(png, scene) for scene in game[200:400])
    replay_times, replay_sizes = timed(gif_parts(game[:101]))
    part_times, part_sizes = timed(gif_parts([game[number] for number in frames_shown(len(game))]))
    print(
        f"{opening.variant.name}, size {opening.variant.board.size}:",
        f"board {spread(times)}, at most {max(sizes) / 1000:.0f} KB;",
        f"100 moves {sum(replay_times) / 1000:.2f} s, {sum(replay_sizes) / 1e6:.2f} MB;",
        f"2,500 moves {sum(part_times) / 1000:.1f} s, {sum(part_sizes) / 1e6:.1f} MB,",
        f"a part {spread(part_times)}",
    )
