"""What the computer makes of a finished game."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from provoco_engine import Side
from provoco_engine.game import ODDS
from provoco_engine.search.player import is_proven

MOST_POSITIONS = 200  # Of a longer game, only the end is reviewed.
MOST_TURNING_POINTS = 3  # for each side
BIG_SWING = 0.15
LEAST_SWING = 0.04  # for a side that made no big mistake


@dataclass(frozen=True, slots=True)
class Opinion:
    """On the position after move `number`. Stored as a list, so new fields go last."""

    number: int
    score: int
    """For White."""
    best: str
    """The computer's move from here, if the game wasn't over."""
    sequel: str = ""
    """The moves that it expects after `best`, separated by spaces. Only near a turning point."""
    score_after_best: int | None = None
    """For White, from a second search. It is there once `sequel` has been worked out."""

    @property
    def line(self) -> list[str]:
        return f"{self.best} {self.sequel}".split()

    def chances(self, side: Side) -> float:
        return _chances(self.score, side)

    def is_forced_win(self, side: Side) -> bool:
        """Every claim of a forced win rests on this."""
        return is_proven(self.score) and (self.score > 0) == (side is Side.WHITE)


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
    def chances_missed(self) -> float:
        """Those after the better move. One search may miss a danger that the next one sees."""
        hoped, checked = self.before.chances(self.side), self.before.score_after_best
        if checked is None or self.before.is_forced_win(self.side):
            return hoped
        return min(hoped, _chances(checked, self.side))

    @property
    def swing(self) -> float:
        return self.chances_missed - self.after.chances(self.side)

    @property
    def is_big(self) -> bool:
        return self.swing >= BIG_SWING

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
        points += ([point for point in own if point.is_big] or own)[:MOST_TURNING_POINTS]
    return sorted(points, key=lambda point: point.number)


def next_to_follow_up(
    opinions: Sequence[Opinion], moves: Sequence[str], first: Side
) -> Opinion | None:
    """An opinion at a turning point whose sequel has yet to be worked out."""
    points = sorted(turning_points(opinions, moves, first), key=lambda point: -point.swing)
    around = (opinion for point in points for opinion in (point.before, point.after))
    return next(
        (opinion for opinion in around if opinion.best and opinion.score_after_best is None), None
    )


def _chances(score: int, side: Side) -> float:
    white = (1 + math.tanh(score / ODDS / 2)) / 2
    return white if side is Side.WHITE else 1 - white
