"""What the computer makes of a finished game."""

import math
from dataclasses import dataclass

from provoco_engine import Side
from provoco_engine.search.player import is_proven
from provoco_engine.search.scores import ODDS

MOST_POSITIONS = 200  # Of a longer game, only the end is reviewed.


@dataclass(frozen=True, slots=True)
class Opinion:
    """On the position after move `number`. Stored as a list."""

    number: int
    score: int
    """For White."""
    best: str
    """The computer's move from here, if the game wasn't over."""

    def chances(self, side: Side) -> float:
        return (1 + math.tanh(self.score_for(side) / ODDS / 2)) / 2

    def score_for(self, side: Side) -> int:
        return self.score if side is Side.WHITE else -self.score

    def is_forced_win(self, side: Side) -> bool:
        """Every claim of a forced win rests on this."""
        return is_proven(self.score) and self.score_for(side) > 0
