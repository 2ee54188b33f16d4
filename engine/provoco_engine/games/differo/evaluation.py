"""How the computer judges a position of Differo: line by line."""

from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from operator import getitem

from provoco_engine.board import Board, indexes
from provoco_engine.evaluation import DECIDED, Evaluation, Features
from provoco_engine.games.differo.rules import (
    BLACK,
    BOARD,
    GOAL,
    LINES,
    State,
    steps_along,
)
from provoco_engine.values import OTHER, Side

SPAN = len(BOARD.rows)
SURPLUSES = 7  # one's own pieces on a line less the opponent's, from -2 to 4
# There are four tables of weights: for the side to move and the other, along rows and slopes.
# Each has these parts, in this order.
PIECE = 0  # by its point and its line's surplus
ROW = PIECE + SPAN * SPAN * SURPLUSES  # a piece again, by its row alone, which rare points share
LINE = ROW + SPAN * SURPLUSES  # by which line it is, and its surplus
LANDING = LINE + SPAN * SURPLUSES  # a step, by where it ends
TABLE = LANDING + SPAN * SPAN
# A piece that joins a slope changes how far all of its pieces move. So three tables follow for
# the side to move, and three for the other, about each slope that it could join from another line.
# They weigh the points where it could enter, its own pieces there, and the opponent's.
WIDE_SURPLUSES = 9  # from -4 to 4
JOINING = 4 * TABLE
JOINING_TABLE = SPAN * SPAN * WIDE_SURPLUSES
JOINING_TABLES = 3  # for each side

THEIRS = BOARD.all.bit_length()  # how far their points are shifted, to share an integer with mine
LINE_MASKS = [line | line << THEIRS for _, line in LINES]
ROWS, SLOPES, OTHER_SLOPES = (slice(first, first + SPAN) for first in range(0, len(LINES), SPAN))

Join = tuple[Side, int, int, int, int, bool]
"""A slope that one side could join, as `_join_features` takes it."""


class DifferoEvaluation(Evaluation[State]):
    pace = 4_000_000
    restraints = (2.2, 2.2, 1.9, 2.2)
    size = JOINING + 2 * JOINING_TABLES * JOINING_TABLE

    def __init__(self, board: Board, weights: Sequence[int]) -> None:
        super().__init__(board, weights)
        self._values = {side: [LineValues(weights, side, *each) for each in LINES] for side in Side}
        self._join_worth = lru_cache(1 << 13)(lambda join: _worth(weights, _join_features(*join)))

    def score(self, state: State) -> int:
        side, _, theirs = state
        if theirs & GOAL[OTHER[side]]:
            return -DECIDED - 1
        worths, landings = self._by_line(state)
        if (score := sum(worths)) >= DECIDED // 2:
            return DECIDED
        return score + sum(map(self._join_worth, _joins(state, landings)))

    def features(self, state: State) -> Features:
        side, mine, theirs = state
        for axis, line in LINES:
            yield from _features(side, axis, line, mine & line, theirs & line, to_move=True)
            yield from _features(OTHER[side], axis, line, theirs & line, mine & line, to_move=False)
        _, landings = self._by_line(state)
        for join in _joins(state, landings):
            yield from _join_features(*join)

    def _by_line(self, state: State) -> Iterator[tuple[int, ...]]:
        side, mine, theirs = state
        on_each_line = map((mine | theirs << THEIRS).__and__, LINE_MASKS)
        return zip(*map(getitem, self._values[side], on_each_line), strict=True)


class LineValues(dict[int, tuple[int, int]]):
    """What the pieces on one line are worth to the side to move, and where they can land."""

    def __init__(self, weights: Sequence[int], side: Side, axis: int, line: int) -> None:
        self._weights, self._side, self._axis, self._line = weights, side, axis, line

    def __missing__(self, pieces: int) -> tuple[int, int]:
        weights, side, axis, line = self._weights, self._side, self._axis, self._line
        mine, theirs = pieces & line, pieces >> THEIRS
        my_landings = _landings(side, axis, mine, theirs)
        their_landings = _landings(OTHER[side], axis, theirs, mine)
        own = _worth(weights, _features(side, axis, line, mine, theirs, to_move=True))
        if my_landings & GOAL[side]:
            own = DECIDED
        others = _worth(weights, _features(OTHER[side], axis, line, theirs, mine, to_move=False))
        self[pieces] = own + others, my_landings | their_landings << THEIRS
        return self[pieces]


def _worth(weights: Sequence[int], features: Features) -> int:
    return sum(weights[index] for index, _ in features)


def _landings(side: Side, axis: int, mine: int, theirs: int) -> int:
    return sum({1 << step.end for step in steps_along(side, axis, mine, theirs)})


def _joins(state: State, landings: Sequence[int]) -> list[Join]:
    side, mine, theirs = state
    found: list[Join] = []
    for slopes, across in ((SLOPES, OTHER_SLOPES), (OTHER_SLOPES, SLOPES)):
        ends = sum(landings[ROWS]) | sum(landings[across])
        other, their_ends = OTHER[side], ends >> THEIRS
        for axis, line in LINES[slopes]:
            if entries := ends & line:
                found.append((side, axis, mine & line, theirs & line, entries, True))
            if entries := their_ends & line:
                found.append((other, axis, theirs & line, mine & line, entries, False))
    return found


def _join_features(
    side: Side, axis: int, mine: int, theirs: int, entries: int, to_move: bool
) -> Features:
    surplus = min(max(mine.bit_count() - theirs.bit_count(), -4), 4) + 4
    for table, points in enumerate((entries, mine, theirs), 0 if to_move else JOINING_TABLES):
        for point in indexes(points):
            x, y = _as_seen(side, axis, point)
            yield JOINING + table * JOINING_TABLE + (y * SPAN + x) * WIDE_SURPLUSES + surplus, 1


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


@cache
def _as_seen(side: Side, axis: int, point: int) -> tuple[int, int]:
    """From this side's own end, and mirrored so that points which play alike share a weight."""
    y, x = divmod(point, BOARD.width)
    if side is BLACK:
        x, y = SPAN - 1 - x, SPAN - 1 - y
    mirrored = y + SPAN // 2 - x
    if axis == 1:
        return min(x, mirrored), y
    return (x if axis == BOARD.width else mirrored), y
