"""How the computer judges a position of Unmergo: by counts, weighed anew as the board fills."""

from bisect import bisect_left
from collections.abc import Sequence
from operator import mul

from provoco_engine.board import Board
from provoco_engine.evaluation import Evaluation, Features
from provoco_engine.games.unmergo.rules import RELOCATING, State

# A row of weights has the mover's `_counts`, the other side's, and the worth of the move itself.
ROW = 2 * 16 + 1
# There is one for each of these shares of empty points, when placing and then when relocating.
# Between two shares, a weight is read off the straight line.
EMPTINESS = (0, 0.08, 0.2, 0.4, 1)


class UnmergoEvaluation(Evaluation[State]):
    pace = 4_000_000
    size = 2 * len(EMPTINESS) * ROW

    def __init__(self, board: Board, weights: Sequence[int]) -> None:
        super().__init__(board, weights)
        self._rows = [
            [self._row(relocating, empty) for empty in range(len(board.name) + 1)]
            for relocating in (False, True)
        ]

    def score(self, state: State) -> int:
        _, mine, theirs, stage = state
        empty = self.board.all ^ mine ^ theirs
        row = self._rows[stage == RELOCATING][empty.bit_count()]
        return sum(map(mul, row, _both_counts(self.board, mine, theirs, empty)))

    def features(self, state: State) -> Features:
        _, mine, theirs, stage = state
        empty = self.board.all ^ mine ^ theirs
        counts = _both_counts(self.board, mine, theirs, empty)
        for row, share in self._blend(stage == RELOCATING, empty.bit_count()):
            yield from enumerate([count * share for count in counts], row)

    def table(self) -> Sequence[int]:
        return [weight for rows in self._rows for row in rows for weight in row]

    def _blend(self, relocating: bool, empty: int) -> list[tuple[int, float]]:
        """Where the two nearest rows begin, each with its share."""
        emptiness = empty / len(self.board.name)
        upper = max(bisect_left(EMPTINESS, emptiness), 1)
        along = (emptiness - EMPTINESS[upper - 1]) / (EMPTINESS[upper] - EMPTINESS[upper - 1])
        begins = (relocating * len(EMPTINESS) + upper) * ROW
        return [(begins - ROW, 1 - along), (begins, along)]

    def _row(self, relocating: bool, empty: int) -> list[int]:
        blend = self._blend(relocating, empty)
        return [
            round(sum(self.weights[row + column] * share for row, share in blend))
            for column in range(ROW)
        ]


def _both_counts(board: Board, mine: int, theirs: int, empty: int) -> tuple[int, ...]:
    (my_touch, my_runs), (their_touch, their_runs) = _round(board, mine), _round(board, theirs)
    return (
        *_counts(board, mine, empty, my_touch, my_runs, their_runs),
        *_counts(board, theirs, empty, their_touch, their_runs, my_runs),
        1,
    )


def _round(board: Board, pieces: int) -> tuple[int, int]:
    """The points that have some of these pieces round them, and those that have two runs of them.

    Two runs may be two groups. Looking only at neighbours is quicker than flooding.
    """
    up, diagonal = board.width, board.width + 1
    e, ne, nw = pieces >> 1, pieces >> diagonal, pieces >> up
    w, sw, se = pieces << 1, pieces << diagonal, pieces << up
    one_run = two_runs = 0
    for start in (e & ~se, ne & ~e, nw & ~ne, w & ~nw, sw & ~w, se & ~sw):
        two_runs |= one_run & start
        one_run |= start
    return one_run | e, two_runs


def _counts(
    board: Board, pieces: int, empty: int, touched: int, two_runs: int, others_two_runs: int
) -> tuple[int, ...]:
    gaps, lone, room = empty & two_runs, pieces & ~touched, empty & ~touched
    beside_gaps, walled_in = board.grow(gaps), ~board.grow(empty)
    links, triangles = board.links_and_triangles(pieces)
    return (
        pieces.bit_count() - links + triangles,  # By Euler, the groups less the rare ring.
        lone.bit_count(),
        room.bit_count(),  # for new groups
        gaps.bit_count(),
        (lone & beside_gaps).bit_count(),
        (pieces & touched & ~two_runs & beside_gaps).bit_count(),  # loose ends
        (pieces & two_runs).bit_count(),  # joints
        (lone & walled_in).bit_count(),
        (pieces & walled_in).bit_count(),
        (pieces & board.rim).bit_count(),
        (lone & board.rim).bit_count(),
        links,
        pieces.bit_count(),
        (room & others_two_runs).bit_count(),  # room that the opponent may be unable to take
        (gaps & ~others_two_runs).bit_count(),
        (room & board.rim).bit_count(),
    )
