"""Positions and games for any test to use."""

import gzip
import json
import random
from pathlib import Path

import provoco_engine as engine
from provoco_engine.games import usual_openings
from provoco_engine.rules import Setup
from provoco_engine.search.player import strength_of, think

DATA = Path(__file__).parent / "data"
OPENINGS = usual_openings()
FUJIIS = ["differo", "impedio", "unmergo"]
"""These have what a game may do without: Ludii's games, facts, weights, handicaps and puzzles."""
FUJIIS_OPENINGS = [each for each in OPENINGS if each.variant.name in FUJIIS]


def label(position):
    return "-".join(map(str, [position.variant.name, *position.variant.options.values()]))


def ludii_games(name):
    with gzip.open(DATA / "conformance" / f"{name}.jsonl.gz", "rt") as lines:
        return [json.loads(line) for line in lines]


def ludii_perfts():
    return map(json.loads, (DATA / "conformance" / "perft.jsonl").read_text().splitlines())


def perft(position, depth):
    steps = position.legal_steps()
    return (
        len(steps) if depth == 1 else sum(perft(position.play(each), depth - 1) for each in steps)
    )


def moves_of(trace):
    """The whole moves of one of Ludii's games."""
    moves, last = [], None
    for side, step, _ in trace["steps"]:
        moves.append(f"{moves.pop()},{step}" if side == last else step)
        last = side
    return moves


def shortest_game(name):
    return min(ludii_games(name), key=lambda trace: len(trace["steps"]))


def random_game(position, seed, limit=300):
    """The whole moves of a random game, each with the position after it."""
    rng = random.Random(seed)
    played = []
    while position.legal_steps() and len(played) < limit:
        steps = []
        while not steps or position.mid_move:
            steps.append(rng.choice(position.legal_steps()))
            position = position.play(steps[-1])
        played.append((",".join(steps), position))
    return played


def arranged(game, white="", black="", turn="white", **options):
    """A position from lists such as `a1 b2:3`, where 3 is a height."""
    pieces = {}
    for side, points in ((engine.Side.WHITE, white), (engine.Side.BLACK, black)):
        for point, _, height in (each.partition(":") for each in points.split()):
            pieces[point] = engine.Piece(side, int(height or 1))
    return engine.start(game, **options).with_setup(Setup(pieces, engine.Side(turn)))


def club_game(name, seed, level=2):
    """The moves of a game that the computer plays against itself."""
    rng, seen, moves = random.Random(seed), [engine.start(name)], []
    strength = strength_of(level, seen[0].variant)
    while not seen[-1].outcome:
        moves.append(think(seen[-1], strength, rng.getrandbits(32), set(seen)).move)
        seen.append(seen[-1].play(moves[-1]))
    return moves
