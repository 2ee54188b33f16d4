"""The compiled search, which is built from engine/native if there is a compiler."""

import ctypes
import weakref
from collections.abc import Hashable
from ctypes import c_char_p, c_double, c_int, c_int64, c_void_p
from functools import cache, lru_cache
from pathlib import Path

from provoco_engine.evaluation import Evaluation
from provoco_engine.game import Variant
from provoco_engine.search.alphabeta import OutOfBudget
from provoco_engine.values import Side, Step

LIBRARY = Path(__file__).with_name("libcore.so")
MOST_ENTRIES = 2_000_000  # of a search's table, at 16 bytes each
OUT_OF_BUDGET = -(2**31)
SIGNATURES = {  # What each function gives, and then what it takes.
    "variant_new": (c_void_p, c_char_p, c_void_p, c_int),
    "variant_delete": (None, c_void_p),
    "tree_new": (c_void_p, c_void_p, c_int),
    "tree_delete": (None, c_void_p),
    "tree_go_to": (None, c_void_p, c_void_p, c_int, c_int, c_int),
    "tree_know": (None, c_void_p, c_int),
    "tree_allow": (None, c_void_p, c_double, c_double),
    "tree_nodes": (c_int64, c_void_p),
    "tree_score": (c_int, c_void_p, c_int, c_int, c_int, c_int, c_int),
    "tree_steps": (c_int, c_void_p, c_void_p),
    "tree_evaluate": (c_int, c_void_p),
    "tree_winner": (c_int, c_void_p),
    "tree_perft": (c_int64, c_void_p, c_int),
}


def library() -> ctypes.CDLL | None:
    loaded = load()
    return None if isinstance(loaded, OSError) else loaded


@cache
def load() -> ctypes.CDLL | OSError:
    try:
        loaded = ctypes.CDLL(str(LIBRARY))
    except OSError as error:
        return error
    for name, (result, *arguments) in SIGNATURES.items():
        getattr(loaded, name).restype, getattr(loaded, name).argtypes = result, arguments
    return loaded


class Core:
    """The core's copy of one variant, with one set of weights."""

    def __init__(self, calls: ctypes.CDLL, variant: Variant, address: int) -> None:
        self.calls, self.variant, self.address = calls, variant, address
        weakref.finalize(self, calls.variant_delete, address)


@lru_cache(maxsize=16)
def core_for(variant: Variant, evaluation: Evaluation[Hashable]) -> Core | None:
    """None if there is no core, or it doesn't know this game."""
    if not (calls := library()):
        return None
    table = evaluation.table()
    address = calls.variant_new(variant.label.encode(), (c_int * len(table))(*table), len(table))
    return Core(calls, variant, address) if address else None


class CoreTree:
    def __init__(self, core: Core, most_nodes: float) -> None:
        self._core, self.calls = core, core.calls
        self.address = core.calls.tree_new(core.address, int(min(most_nodes + 1000, MOST_ENTRIES)))
        if not self.address:
            raise MemoryError
        weakref.finalize(self, core.calls.tree_delete, self.address)

    @property
    def nodes(self) -> int:
        return int(self.calls.tree_nodes(self.address))

    def know(self, state: Hashable, score: int) -> None:
        self._go_to(state)
        self.calls.tree_know(self.address, score)

    def begin(self, state: Hashable, last_node: float, seconds: float) -> None:
        self._go_to(state)
        self.calls.tree_allow(self.address, last_node, seconds)

    def score(self, step: Step, depth: int, alpha: int, beta: int) -> int:
        score: int = self.calls.tree_score(self.address, step.start, step.end, depth, alpha, beta)
        if score == OUT_OF_BUDGET:
            raise OutOfBudget
        return score

    def _go_to(self, state: Hashable) -> None:
        board, setup = self._core.variant.board, self._core.variant.rules.unpack(state)
        heights = (ctypes.c_int8 * board.all.bit_length())()
        for point, piece in setup.pieces.items():
            heights[board.index[point]] = (
                piece.height if piece.side is Side.WHITE else -piece.height
            )
        turn = setup.turn is Side.BLACK
        self.calls.tree_go_to(self.address, heights, turn, setup.mid_move, setup.passes)
