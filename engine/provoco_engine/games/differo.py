"""Differo (Kashio Fujii, 2022): a race in which the pieces on a line set the pace along it."""

from collections.abc import Sequence
from enum import StrEnum
from functools import lru_cache
from operator import getitem

from provoco_engine.board import hexagon, indexes
from provoco_engine.errors import IllegalMove
from provoco_engine.game import DECIDED, Game, Setup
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


# What each feature is worth to the side to move, and then to the other side. Fitted to self-play.
WEIGHTS = {
    # A piece, by the rows that it still has to go.
    "piece": [70, 60, 50, 40, 30, 20, 10, 0, 70, 60, 50, 40, 30, 20, 10, 0],
    # A forward step, by the rows left after it.
    "forward": [0, 30, 20, 10, 5, 5, 5, 5, 200, 30, 20, 10, 5, 5, 5, 5],
    "sideways": [3, 3],
    # A piece whose line reaches its goal but needs one more piece, by the rows to go.
    "one short": [60, 50, 40, 30, 20, 10, 60, 50, 40, 30, 20, 10],
    "two short": [10] * 12,
    "one over": [10] * 12,
    # A line with one, two, or three or more pieces in hand.
    "surplus": [0] * 6,
    "tempo": [0],
}
THEIRS = BOARD.all.bit_length()  # how far their pieces are shifted, to share an integer with mine


def judge_line(side: Side, axis: int, line: int, mine: int, theirs: int, half: int) -> int:
    """What one line is worth to one side. `half` is 0 for the side to move, else 1."""

    def worth(feature: str, index: int) -> int:
        values = WEIGHTS[feature]
        size = len(values) // 2
        return values[half * size + min(index, size - 1)]

    def to_go(point: int) -> int:
        row = point // BOARD.width
        return len(BOARD.rows) - 1 - row if side is WHITE else row

    steps = steps_along(side, axis, mine, theirs)
    if axis == 1:
        if mine & GOAL[side]:
            return 4 * DECIDED
        return sum(worth("piece", to_go(point) - 1) for point in indexes(mine)) + len(
            steps
        ) * worth("sideways", 0)
    if not half and any(to_go(step.end) == 0 for step in steps):
        return DECIDED
    total = sum(worth("forward", to_go(step.end)) for step in steps)
    surplus = mine.bit_count() - theirs.bit_count()
    if surplus > 0:
        total += worth("surplus", surplus - 1)
    for point in indexes(mine if line & GOAL[side] else 0):
        if feature := {1: "one short", 2: "two short", -1: "one over"}.get(to_go(point) - surplus):
            total += worth(feature, to_go(point) - 1)
    return total


class LineValues(dict[int, int]):
    """What the pieces on one line are worth to the side to move, worked out when first seen."""

    def __init__(self, side: Side, axis: int, line: int) -> None:
        self._side, self._axis, self._line = side, axis, line

    def __missing__(self, pieces: int) -> int:
        mine, theirs = pieces & self._line, pieces >> THEIRS
        own = judge_line(self._side, self._axis, self._line, mine, theirs, 0)
        self[pieces] = own - judge_line(self._side.other, self._axis, self._line, theirs, mine, 1)
        return self[pieces]


LINE_VALUES = {side: [LineValues(side, axis, line) for axis, line in LINES] for side in Side}
LINE_MASKS = [line | line << THEIRS for _, line in LINES]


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

    def evaluate(self, state: State) -> int:
        side, mine, theirs = state
        if theirs & GOAL[OTHER[side]]:
            return -DECIDED - 1
        on_each_line = map((mine | theirs << THEIRS).__and__, LINE_MASKS)
        score = sum(map(getitem, LINE_VALUES[side], on_each_line), WEIGHTS["tempo"][0])
        return score if score < DECIDED // 2 else DECIDED
