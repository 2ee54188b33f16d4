"""Differo (Kashio Fujii, 2022): a race in which the pieces on a line set the pace along it."""

import math
from collections.abc import Sequence
from functools import lru_cache

from provoco_engine.board import hexagon, indexes
from provoco_engine.game import pieces_of
from provoco_engine.rules import Rules, Setup
from provoco_engine.values import OTHER, Piece, Side, Step

State = tuple[Side, int, int]
"""The side to move, its pieces and the opponent's."""

BOARD = hexagon(5)
WHITE, BLACK = Side.WHITE, Side.BLACK
GOAL = {WHITE: BOARD.sides["N"], BLACK: BOARD.sides["S"]}
LINES = sorted({(axis, BOARD.line(point, axis)) for axis in BOARD.axes for point in BOARD.name})
OPENING = {
    WHITE: "b2 b3 b4 c2 c4 d2 d3 d4 e2 e4 f3 f4 g4",
    BLACK: "c6 d6 d7 e6 e8 f6 f7 f8 g6 g8 h6 h7 h8",
}
LINES_A_STEP_TOUCHES = 5


class DifferoRules(Rules[State]):
    board = BOARD

    def start(self) -> Setup:
        return Setup({point: Piece(side) for side in Side for point in OPENING[side].split()})

    def steps(self, state: State) -> Sequence[Step]:
        side, mine, theirs = state
        steps: list[Step] = []
        if not theirs & GOAL[OTHER[side]]:
            for axis, line in LINES:
                if movers := mine & line:
                    steps += steps_along(side, axis, movers, theirs & line)
        return steps

    def apply(self, state: State, step: Step) -> State:
        side, mine, theirs = state
        return OTHER[side], theirs, mine ^ 1 << step.start | 1 << step.end

    def winner(self, state: State) -> Side:
        """Whoever moved last has reached the far row, or left the other without a move."""
        return OTHER[state[0]]

    def turn(self, state: State) -> Side:
        return state[0]

    def pack(self, setup: Setup) -> State:
        side = setup.turn
        return side, BOARD.mask(setup.points(side)), BOARD.mask(setup.points(side.other))

    def unpack(self, state: State) -> Setup:
        side, mine, theirs = state
        pieces = dict.fromkeys(BOARD.names(mine), Piece(side))
        return Setup(pieces | dict.fromkeys(BOARD.names(theirs), Piece(side.other)), side)

    def steps_that_may_win(self, state: State, steps: Sequence[Step]) -> Sequence[Step]:
        side, mine, theirs = state
        other, usable = OTHER[side], 0
        for axis, line in LINES:
            if (movers := theirs & line) and steps_along(other, axis, movers, mine & line):
                usable += 1
                if usable > LINES_A_STEP_TOUCHES:  # So no step can leave them without a move.
                    goal = GOAL[side]
                    return [step for step in steps if goal >> step.end & 1]
        return steps

    def fewest_moves(self, side: Side, now: State, later: State) -> float:
        before, after = pieces_of(side, now), pieces_of(side, later)
        left, reached = before & ~after, after & ~before
        if left.bit_count() != reached.bit_count():
            return math.inf
        forward = 1 if side is WHITE else -1
        pairs = zip(indexes(left), indexes(reached), strict=True)
        goes_back = any(
            forward * (end // BOARD.width - start // BOARD.width) < 0 for start, end in pairs
        )
        return math.inf if goes_back else left.bit_count()


def directions(side: Side, axis: int) -> tuple[int, ...]:
    """The ways along a line that are not backward."""
    if axis == 1:
        return (1, -1)
    return (axis,) if side is WHITE else (-axis,)


@lru_cache(maxsize=1 << 15)
def steps_along(side: Side, axis: int, mine: int, theirs: int) -> tuple[Step, ...]:
    """The steps along one line, given the pieces on it."""
    distance = mine.bit_count() - theirs.bit_count()
    if distance <= 0:
        return ()
    return tuple(
        BOARD.movement(start, end)
        for start in indexes(mine)
        for direction in directions(side, axis)
        for end in BOARD.ray(start, direction)[distance - 1 : distance]
        if not (mine | theirs) >> end & 1
    )
