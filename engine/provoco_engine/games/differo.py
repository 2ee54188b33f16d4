"""Differo (Kashio Fujii, 2022): a race in which the pieces on a line set the pace along it."""

from collections.abc import Sequence
from enum import StrEnum
from functools import lru_cache

from provoco_engine.board import hexagon, indexes
from provoco_engine.errors import IllegalMove
from provoco_engine.game import Game, Setup
from provoco_engine.refusals import aim, off_line, wrong_source
from provoco_engine.values import Mark, Outcome, Piece, Shape, Side, Step

State = tuple[Side, int, int]
"""The side to move, its pieces and the opponent's."""

BOARD = hexagon(5)
WHITE, BLACK = Side.WHITE, Side.BLACK
OTHER = {WHITE: BLACK, BLACK: WHITE}
GOAL = {WHITE: BOARD.sides["N"], BLACK: BOARD.sides["S"]}
LINES = sorted({(axis, BOARD.line(point, axis)) for axis in BOARD.axes for point in BOARD.name})
OPENING = {
    WHITE: "b2 b3 b4 c2 c4 d2 d3 d4 e2 e4 f3 f4 g4",
    BLACK: "c6 d6 d7 e6 e8 f6 f7 f8 g6 g8 h6 h7 h8",
}


class Reason(StrEnum):
    GOAL = "goal"
    NO_MOVE = "no move"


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


class Differo(Game[State]):
    name = "differo"
    goal = "Be the first to get a piece to the far row."
    board = BOARD

    def start(self) -> Setup:
        return Setup({point: Piece(side) for side in Side for point in OPENING[side].split()})

    def pack(self, setup: Setup) -> State:
        side = setup.turn
        return side, BOARD.mask(setup.points(side)), BOARD.mask(setup.points(side.other))

    def unpack(self, state: State) -> Setup:
        side, mine, theirs = state
        pieces = dict.fromkeys(BOARD.names(mine), Piece(side))
        return Setup(pieces | dict.fromkeys(BOARD.names(theirs), Piece(side.other)), side)

    def turn(self, state: State) -> Side:
        return state[0]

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

    def outcome(self, state: State) -> Outcome:
        side, mine, theirs = state
        winner = side.other
        if arrived := BOARD.names(theirs & GOAL[winner]):
            words = f"{winner.label} reached the far row at {arrived[0]}"
            return Outcome(winner, Reason.GOAL, words, (Mark(Shape.GROUP, arrived),))
        stuck = Mark(Shape.REFUSED, BOARD.names(mine))
        return Outcome(winner, Reason.NO_MOVE, f"{side.label} has no legal move", (stuck,))

    def explain(self, state: State, step: Step) -> IllegalMove:
        side, mine, theirs = state
        source, target = step.source, step.target
        if source is None or target is None:
            fault = "A move needs two points" if target else f"You can't {step} in Differo"
            return IllegalMove(f"{fault}. Move a piece, like {self.steps(state)[0]}.")
        if refusal := wrong_source(self.unpack(state), source, side, "piece"):
            return refusal
        reachable = sum(1 << each.end for each in self.steps(state) if each.source == source)
        route = BOARD.route(source, target)
        if route is None:
            return off_line(BOARD, source, target, reachable)

        direction, travelled = route
        line = BOARD.line(BOARD.index[source], abs(direction))
        own, other = (mine & line).bit_count(), (theirs & line).bit_count()
        count = f"That line holds {own} of yours and {other} of theirs"
        if direction not in directions(side, abs(direction)):
            fault = f"{source} to {target} goes backward. Move forward or sideways."
        elif own <= other:
            fault = f"{count}, so {source} can't move along it. Pick a line where you have more."
        elif travelled != own - other:
            fault = f"{count}, so {source} moves exactly {own - other} along it."
        else:
            fault = f"{target} is taken. You can jump over pieces, but must land on an empty point."
        counted_line = Mark(Shape.GROUP, BOARD.names(line))
        return IllegalMove(fault, counted_line, *aim(BOARD, source, target, reachable))

    def prompt(self, state: State) -> str:
        return "Pick a piece to move."

    def describe(self, step: Step) -> str:
        return f"moved {step.source} to {step.target}"

    def marks(self, state: State) -> Sequence[Mark]:
        return [
            Mark(Shape.GOAL, BOARD.names(row), side, f"{side.label} wins here")
            for side, row in GOAL.items()
        ]
