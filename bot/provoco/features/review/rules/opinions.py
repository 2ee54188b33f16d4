"""What the computer makes of a finished game."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from provoco_engine import Side
from provoco_engine.evaluation import ODDS
from provoco_engine.search.player import is_proven

MOST_POSITIONS = 200  # Of a longer game, only the end is reviewed.
MOST_TURNING_POINTS, MOST_CANDIDATES = 3, 4  # for each side: explained, and looked into
BIG_SWING = 0.15
LEAST_SWING = 0.08  # A smaller slip may be only the search's own error.


@dataclass(frozen=True, slots=True)
class Opinion:
    """On the position after move `number`. Stored as a list."""

    number: int
    score: int
    """For White."""
    best: str
    """The computer's move from here, if the game wasn't over."""
    continuation: str = ""
    """The moves that it expects after `best`, separated by spaces. Only near a turning point."""

    @property
    def line(self) -> list[str]:
        return f"{self.best} {self.continuation}".split()

    def chances(self, side: Side) -> float:
        return (1 + math.tanh(self.score_for(side) / ODDS / 2)) / 2

    def score_for(self, side: Side) -> int:
        return self.score if side is Side.WHITE else -self.score

    def is_forced_win(self, side: Side) -> bool:
        """Every claim of a forced win rests on this."""
        return is_proven(self.score) and self.score_for(side) > 0


@dataclass(frozen=True, slots=True)
class TurningPoint:
    before: Opinion
    after: Opinion
    side: Side
    """Who moved."""
    played: str

    @property
    def number(self) -> int:
        return self.after.number

    @property
    def swing(self) -> float:
        return self.before.chances(self.side) - self.after.chances(self.side)

    @property
    def is_big(self) -> bool:
        gave_away_a_win = self.before.is_forced_win(self.side)
        return (
            self.swing >= BIG_SWING or gave_away_a_win or self.after.is_forced_win(self.side.other)
        )

    @property
    def played_line(self) -> list[str]:
        return [self.played, *self.after.line]


def mistakes(opinions: Sequence[Opinion], moves: Sequence[str], first: Side) -> list[TurningPoint]:
    """Every move that cost something, the costliest first."""
    points = [
        TurningPoint(before, after, Side.of_move(after.number, first), moves[before.number])
        for before, after in pairwise(opinions)
        if before.best != moves[before.number]
    ]
    return sorted((each for each in points if each.swing >= LEAST_SWING), key=lambda x: -x.swing)


def turning_points(
    opinions: Sequence[Opinion], moves: Sequence[str], first: Side
) -> list[TurningPoint]:
    """Each side's biggest mistakes, or failing those its small ones, in the order played."""
    points, every = [], mistakes(opinions, moves, first)
    for side in Side:
        own = [point for point in every if point.side is side]
        points += ([point for point in own if point.is_big] or own)[:MOST_CANDIDATES]
    return sorted(points, key=lambda point: point.number)
