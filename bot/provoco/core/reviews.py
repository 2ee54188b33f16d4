"""What the computer makes of a finished game."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from provoco_engine import Side
from provoco_engine.game import ODDS
from provoco_engine.search.player import is_proven

MOST_POSITIONS = 200  # Of a longer game, only the end is reviewed.
MOST_TURNING_POINTS = 3
LEAST_SWING = 0.15


@dataclass(frozen=True, slots=True)
class Note:
    """On the position after move `number`."""

    number: int
    score: int
    """For White."""
    best: str
    """The computer's move from here, if the game wasn't over."""

    def chances(self, side: Side) -> float:
        white = (1 + math.tanh(self.score / ODDS / 2)) / 2
        return white if side is Side.WHITE else 1 - white

    def is_forced_win(self, side: Side) -> bool:
        return is_proven(self.score) and (self.score > 0) == (side is Side.WHITE)


@dataclass(frozen=True, slots=True)
class TurningPoint:
    before: Note
    after: Note
    side: Side
    """Who moved."""

    @property
    def swing(self) -> float:
        return self.before.chances(self.side) - self.after.chances(self.side)


def turning_points(notes: Sequence[Note], moves: Sequence[str], first: Side) -> list[TurningPoint]:
    """The moves that cost most, in the order played."""
    points = [
        TurningPoint(before, after, Side.of_move(after.number, first))
        for before, after in pairwise(notes)
        if before.best != moves[before.number]
    ]
    points.sort(key=lambda point: -point.swing)
    worst = [point for point in points[:MOST_TURNING_POINTS] if point.swing >= LEAST_SWING]
    return sorted(worst, key=lambda point: point.after.number)
