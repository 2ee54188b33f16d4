"""The rules of Differo, Impedio and Unmergo, three games by Kashio Fujii.

The names in `__all__` are the public interface. Everything else is internal.
"""

from provoco_engine import compiled as compiled  # It must come before all that it stands in for.
from provoco_engine.errors import BadRecord, IllegalMove, UnreadableMove
from provoco_engine.games import start
from provoco_engine.position import Position
from provoco_engine.record_reader import read_record
from provoco_engine.records import Record, write_record
from provoco_engine.search.player import best_move
from provoco_engine.values import Outcome, Piece, Side

__all__ = [
    "BadRecord",
    "IllegalMove",
    "Outcome",
    "Piece",
    "Position",
    "Record",
    "Side",
    "UnreadableMove",
    "best_move",
    "read_record",
    "start",
    "write_record",
]
