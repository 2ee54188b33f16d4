"""How the computer judges a position of Differo."""

from operator import getitem
from typing import NamedTuple

from provoco_engine.board import indexes
from provoco_engine.game import DECIDED
from provoco_engine.games.differo.rules import (
    BOARD,
    GOAL,
    LINES,
    OTHER,
    WHITE,
    DifferoRules,
    State,
    steps_along,
)
from provoco_engine.values import Side


class Weights(NamedTuple):
    """What things are worth to the computer. Fitted to self-play."""

    place: tuple[tuple[int, ...], ...]  # a piece, by its rows to go and how far off centre it is
    sideways: int  # a step
    forward: tuple[int, ...]  # a step, by the rows to go after it
    # A piece on a line to its goal: by the pieces that it lacks to jump there, and its rows to go.
    short: dict[int, tuple[int, ...]]
    row_surplus: tuple[int, ...]  # own pieces less the opponent's on a line, from -2 to 4
    slope_surplus: tuple[int, ...]


TO_MOVE = Weights(
    place=(
        (144, 98, -138),
        (171, 114, -59, -111),
        (134, -10, -69, -96),
        (56, -3, -39, -36, -44),
        (-6, -41, -48, -45),
        (-5, -6, -32, -31),
        (-31, -20, -33),
        (0, 0, 0),
    ),
    sideways=15,
    forward=(0, 102, 54, 29, 31, 15, 7, 0),
    short={
        -1: (246, 337, 86, 0, 0, 0),
        0: (0, 0, 0, 0, 0, 0),
        1: (212, 178, 97, 38, 172, 0),
        2: (81, 74, 39, 78, 90, 148),
        3: (6, 12, 20, 15, 22, 61),
    },
    row_surplus=(10, -8, 3, 26, 46, 36, 17),
    slope_surplus=(12, 23, 2, 46, 44, 22, 4),
)
WAITING = Weights(
    place=(
        (183, 143, -82),
        (114, 110, -40, -89),
        (132, -3, -65, -89),
        (77, 9, -38, -33, -33),
        (10, -38, -48, -38),
        (12, 10, -26, -21),
        (-15, -7, -19),
        (0, 0, 0),
    ),
    sideways=14,
    forward=(435, 73, 47, 23, 26, 12, 5, 0),
    short={
        -1: (194, 309, 153, 85, 0, 0),
        0: (8, 104, 137, 170, 16, 0),
        1: (153, 154, 101, 91, 118, 34),
        2: (40, 59, 42, 72, 54, 49),
        3: (4, -1, 21, 20, 21, 0),
    },
    row_surplus=(0, -16, -3, 17, 40, 28, 7),
    slope_surplus=(6, 15, -2, 41, 28, -1, -23),
)
THEIRS = BOARD.all.bit_length()  # how far their pieces are shifted, to share an integer with mine


def judge_line(side: Side, axis: int, line: int, mine: int, theirs: int, weights: Weights) -> int:
    """What one line is worth to the side whose pieces are `mine`."""

    def to_go(point: int) -> int:
        row = point // BOARD.width
        return len(BOARD.rows) - 1 - row if side is WHITE else row

    if not mine:
        return 0
    steps, surplus = steps_along(side, axis, mine, theirs), mine.bit_count() - theirs.bit_count()
    total = (weights.row_surplus if axis == 1 else weights.slope_surplus)[
        min(max(surplus, -2), 4) + 2
    ]
    if axis == 1:
        for point in indexes(mine & ~GOAL[side]):
            row, letter = divmod(point, BOARD.width)
            total += weights.place[to_go(point) - 1][abs(2 * letter - row - 4) // 2]
        return total + weights.sideways * len(steps)
    if weights is TO_MOVE and any(to_go(step.end) == 0 for step in steps):
        return DECIDED
    for point in indexes(mine if line & GOAL[side] & ~theirs else 0):
        if by_rows := weights.short.get(to_go(point) - surplus):
            total += by_rows[min(to_go(point), len(by_rows)) - 1]
    return total + sum(weights.forward[to_go(step.end)] for step in steps)


class LineValues(dict[int, int]):
    """What the pieces on one line are worth to the side to move, worked out when first seen."""

    def __init__(self, side: Side, axis: int, line: int) -> None:
        self._side, self._axis, self._line = side, axis, line

    def __missing__(self, pieces: int) -> int:
        mine, theirs = pieces & self._line, pieces >> THEIRS
        own = judge_line(self._side, self._axis, self._line, mine, theirs, TO_MOVE)
        self[pieces] = own - judge_line(
            self._side.other, self._axis, self._line, theirs, mine, WAITING
        )
        return self[pieces]


LINE_VALUES = {side: [LineValues(side, axis, line) for axis, line in LINES] for side in Side}
LINE_MASKS = [line | line << THEIRS for _, line in LINES]


def evaluate(rules: DifferoRules, state: State) -> int:
    side, mine, theirs = state
    if theirs & GOAL[OTHER[side]]:
        return -DECIDED - 1
    on_each_line = map((mine | theirs << THEIRS).__and__, LINE_MASKS)
    score = sum(map(getitem, LINE_VALUES[side], on_each_line))
    return score if score < DECIDED // 2 else DECIDED
