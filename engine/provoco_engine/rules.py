"""What a game's rules must provide."""

import math
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass
from typing import Protocol, TypeVar

from provoco_engine.board import Board
from provoco_engine.values import Piece, Side, Step

State = TypeVar("State", bound=Hashable)


@dataclass(frozen=True, slots=True)
class Setup:
    """A position, spelled out. `passes` counts only passes that still bear on the game."""

    pieces: Mapping[str, Piece]
    turn: Side = Side.WHITE
    mid_move: bool = False
    passes: int = 0

    def points(self, side: Side) -> list[str]:
        return [point for point, piece in self.pieces.items() if piece.side is side]


class Rules(Protocol[State]):
    """One game under one choice of options, which its constructor takes by name.

    A state is any hashable value, and two states are equal when play from them is the same.
    """

    board: Board

    def start(self) -> Setup: ...

    def steps(self, state: State) -> Sequence[Step]:
        """Every legal step, in a fixed order. There are none once the game is over."""

    def apply(self, state: State, step: Step) -> State:
        """The state after one of `steps(state)`. Nothing is checked."""

    def winner(self, state: State) -> Side | None:
        """Of a state that has no steps. None in a draw."""

    def turn(self, state: State) -> Side: ...

    def mid_move(self, state: State) -> bool:
        return False

    def pack(self, setup: Setup) -> State: ...

    def unpack(self, state: State) -> Setup: ...

    def move_starts(self, state: State) -> Sequence[State]:
        """For a state in mid-move, those in which that move may have begun."""
        return ()

    def pieces_moved(self, state: State, step: Step) -> int | None:
        """How many pieces a legal step moves, in a game where that varies."""
        return None

    def steps_that_may_win(self, state: State, steps: Sequence[Step]) -> Sequence[Step]:
        """Of `steps(state)`, at least all those that win with this move. It is never a pass."""
        return steps

    def fewest_moves(self, side: Side, now: State, later: State) -> float:
        """At least this many moves by `side` lie between two states. It may be `math.inf`."""
        return 0 if self.unpack(now).pieces == self.unpack(later).pieces else math.inf
