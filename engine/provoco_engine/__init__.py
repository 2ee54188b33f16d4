"""The rules of Differo, Impedio and Unmergo, three games by Kashio Fujii.

The names in `__all__` are the public interface. Everything else is internal.
"""

from provoco_engine.errors import IllegalMove, UnreadableMove
from provoco_engine.games import start
from provoco_engine.position import Position
from provoco_engine.values import Outcome, Piece, Side

__all__ = ["IllegalMove", "Outcome", "Piece", "Position", "Side", "UnreadableMove", "start"]
