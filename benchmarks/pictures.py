"""The time and size of a warm board, a 100-move replay, and the longest replay."""

import statistics
import time

import provoco_engine as engine
from provoco.render.picture import png
from provoco.render.replay import frames_shown, gif
from provoco.render.scene import Scene
from provoco_engine.games import GAMES
from tests.games import random_game


def timed(draw, what):
    began = time.perf_counter()
    size = len(draw(what))
    return time.perf_counter() - began, size


def scenes(opening, count):
    """Random games end to end, so that there are enough moves."""
    played = []
    while len(played) < count:
        played += random_game(opening, seed=len(played), limit=120)
    return [
        Scene.in_replay(after, number, move)
        for number, (move, after) in enumerate(played[:count], 1)
    ]


for opening in [*map(engine.start, GAMES), engine.start("unmergo", size=7)]:
    game = scenes(opening, 2501)
    for scene in game[:200]:
        png(scene)
    times, sizes = zip(*(timed(png, scene) for scene in game[:200]), strict=True)
    replay = timed(gif, game[:101])
    longest = timed(gif, [game[number] for number in frames_shown(len(game))])
    print(
        f"{opening.variant.name}, size {opening.variant.game.board.size}:",
        f"board {statistics.median(times) * 1000:.1f} ms, at most {max(sizes) / 1000:.0f} KB;",
        f"100 moves {replay[0]:.2f} s, {replay[1] / 1e6:.2f} MB;",
        f"2,500 moves {longest[0]:.1f} s, {longest[1] / 1e6:.1f} MB",
    )
