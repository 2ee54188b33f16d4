"""How the computer judges a position of Differo: line by line."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from operator import getitem

from provoco_engine.board import Board, indexes
from provoco_engine.evaluation import DECIDED, Evaluation, Features
from provoco_engine.games.differo.rules import (
    BLACK,
    BOARD,
    GOAL,
    LINES,
    OTHER,
    State,
    steps_along,
)
from provoco_engine.values import Side

SPAN = len(BOARD.rows)
SURPLUSES = 7  # one's own pieces on a line less the opponent's, from -2 to 4
# There are four tables of weights: for the side to move and the other, along rows and slopes.
# Each has these parts, in this order.
PIECE = 0  # by its point and its line's surplus
ROW = PIECE + SPAN * SPAN * SURPLUSES  # a piece again, by its row alone, which rare points share
LINE = ROW + SPAN * SURPLUSES  # by which line it is, and its surplus
LANDING = LINE + SPAN * SURPLUSES  # a step, by where it ends
TABLE = LANDING + SPAN * SPAN

THEIRS = BOARD.all.bit_length()  # how far their pieces are shifted, to share an integer with mine
LINE_MASKS = [line | line << THEIRS for _, line in LINES]


class DifferoEvaluation(Evaluation[State]):
    pace = 4_000_000
    size = 4 * TABLE

    def __init__(self, board: Board, weights: Sequence[int]) -> None:
        super().__init__(board, weights)
        self._values = {side: [LineValues(weights, side, *each) for each in LINES] for side in Side}

    def score(self, state: State) -> int:
        side, mine, theirs = state
        if theirs & GOAL[OTHER[side]]:
            return -DECIDED - 1
        on_each_line = map((mine | theirs << THEIRS).__and__, LINE_MASKS)
        score = sum(map(getitem, self._values[side], on_each_line))
        return score if score < DECIDED // 2 else DECIDED

    def features(self, state: State) -> Features:
        side, mine, theirs = state
        for axis, line in LINES:
            yield from _features(side, axis, line, mine & line, theirs & line, to_move=True)
            yield from _features(OTHER[side], axis, line, theirs & line, mine & line, to_move=False)


class LineValues(dict[int, int]):
    """What the pieces on one line are worth to the side to move, worked out when first seen."""

    def __init__(self, weights: Sequence[int], side: Side, axis: int, line: int) -> None:
        self._weights, self._side, self._axis, self._line = weights, side, axis, line

    def __missing__(self, pieces: int) -> int:
        side, axis, line = self._side, self._axis, self._line
        mine, theirs = pieces & line, pieces >> THEIRS
        own = self._worth(_features(side, axis, line, mine, theirs, to_move=True))
        if any(GOAL[side] >> step.end & 1 for step in steps_along(side, axis, mine, theirs)):
            own = DECIDED
        others = self._worth(_features(OTHER[side], axis, line, theirs, mine, to_move=False))
        self[pieces] = own + others
        return own + others

    def _worth(self, features: Features) -> int:
        return sum(self._weights[index] for index, _ in features)


@lru_cache(maxsize=1 << 12)
def _features(side: Side, axis: int, line: int, mine: int, theirs: int, to_move: bool) -> Features:
    """Of one line, for the side whose pieces are `mine`."""
    table = TABLE * ((0 if to_move else 2) + (0 if axis == 1 else 1))
    return (
        [(table + index, 1) for index in _indexes(side, axis, line, mine, theirs)] if mine else ()
    )


def _indexes(side: Side, axis: int, line: int, mine: int, theirs: int) -> Iterator[int]:
    surplus = min(max(mine.bit_count() - theirs.bit_count(), -2), 4) + 2
    x, y = _as_seen(side, axis, next(indexes(line)))
    yield LINE + (y if axis == 1 else x) * SURPLUSES + surplus
    for point in indexes(mine):
        x, y = _as_seen(side, axis, point)
        yield PIECE + (y * SPAN + x) * SURPLUSES + surplus
        yield ROW + y * SURPLUSES + surplus
    for step in steps_along(side, axis, mine, theirs):
        x, y = _as_seen(side, axis, step.end)
        yield LANDING + y * SPAN + x


def _as_seen(side: Side, axis: int, point: int) -> tuple[int, int]:
    """From this side's own end, and mirrored so that points which play alike share a weight."""
    y, x = divmod(point, BOARD.width)
    if side is BLACK:
        x, y = SPAN - 1 - x, SPAN - 1 - y
    mirrored = y + SPAN // 2 - x
    if axis == 1:
        return min(x, mirrored), y
    return (x if axis == BOARD.width else mirrored), y
