"""How long a puzzle takes to judge an answer and find the defence, in processor time.

At each of the winner's turns along every main line it tries the right move and two others.
"""

import random
import statistics
import time

import provoco_assets
from provoco_engine.games import GAMES
from provoco_engine.moves import must_pass, whole_moves
from provoco_engine.search.solver import best_defence, wins
from tools.mine_puzzles import position_of

OTHER_MOVES = 2


def seconds_to_answer(position, move, within):
    began = time.process_time()
    wins(position, move, within)
    if not (after := position.play(move)).outcome:
        best_defence(after, within and within - 1)
    return time.process_time() - began


def timings(game, puzzle, rng):
    position, within = position_of(game, puzzle), puzzle["win_in"]
    attacker = position.turn
    for move in puzzle["solution"]:
        if position.turn is attacker and not must_pass(position):
            others = [each.text for each in whole_moves(position) if each.text != move]
            for tried in [move, *rng.sample(others, min(OTHER_MOVES, len(others)))]:
                yield seconds_to_answer(position, tried, within)
            within = within and within - 1
        position = position.play(move)


for name in GAMES:
    rng = random.Random(name)
    times = [each for puzzle in provoco_assets.puzzles(name) for each in timings(name, puzzle, rng)]
    median, nearly_all = statistics.median(times), statistics.quantiles(times, n=100)[-1]
    print(
        f"{name}, {len(times)} answers: median {median * 1000:.1f} ms, "
        f"99% {nearly_all * 1000:.0f} ms, slowest {max(times) * 1000:.0f} ms",
        flush=True,
    )
