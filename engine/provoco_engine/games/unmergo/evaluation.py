"""How the computer judges a position of Unmergo."""

from bisect import bisect_left
from functools import cache
from operator import mul

from provoco_engine.board import Board
from provoco_engine.games.unmergo.rules import (
    PLACING,
    RELOCATING,
    State,
    UnmergoRules,
)

# What things are worth to the computer, fitted to self-play on size 5. Each row has a weight for
# the side to move and one for the other side, at each of these shares of empty points.
EMPTINESS = (0, 10 / 61, 25 / 61, 1)
WEIGHTS = {
    PLACING: [
        ((393, 287, 128, -20), (-346, -338, -175, -7)),  # groups
        ((-207, -19, 16, 26), (193, 53, -11, -10)),  # lone pieces
        ((30, 115, 52, 14), (-80, -120, -56, -15)),  # room for new groups
        ((-202, -103, -66, -21), (162, 95, 66, 20)),  # gaps between runs
        ((-14, -36, -4, 1), (21, 8, 5, -1)),  # lone pieces beside gaps
        ((25, -42, -13, 1), (42, 33, 5, 3)),  # loose ends beside gaps
        ((-49, -29, -17, -28), (74, 13, -2, 21)),  # joints
        ((-96, 50, 33, -50), (47, -56, -21, 46)),  # lone pieces walled in
        ((44, 16, 30, 25), (-34, -35, -39, -22)),  # pieces walled in
        ((45, 28, 25, -3), (-24, -38, -37, 20)),  # pieces on the rim
        ((310, -9, -31, -22), (-265, -6, 32, 12)),  # lone pieces on the rim
        ((-45, -4, 4, -50), (51, -10, -13, 43)),  # links
        ((7, -83, -113, 6), (-46, 129, 152, 9)),  # pieces
    ],
    RELOCATING: [
        ((480, 312, 151, 19), (-388, -294, -145, -12)),  # groups
        ((-252, -39, 14, 10), (270, 37, -12, -13)),  # lone pieces
        ((44, 121, 53, 17), (-31, -114, -50, -17)),  # room for new groups
        ((-196, -99, -62, -23), (109, 89, 61, 20)),  # gaps between runs
        ((60, -12, -3, 2), (69, 21, 6, -1)),  # lone pieces beside gaps
        ((45, -36, -5, -4), (71, 41, 8, 1)),  # loose ends beside gaps
        ((-3, -26, -2, -25), (40, 25, 3, 16)),  # joints
        ((-68, 58, 21, -48), (47, -62, -28, 48)),  # lone pieces walled in
        ((101, 17, 38, 14), (-70, -23, -39, -18)),  # pieces walled in
        ((101, 45, 39, -19), (53, -40, -32, 21)),  # pieces on the rim
        ((293, -7, -30, -17), (-323, 4, 29, 17)),  # lone pieces on the rim
        ((-27, 4, 8, -43), (28, -4, -8, 45)),  # links
        ((-75, -118, -144, -1), (-43, 122, 139, -2)),  # pieces
    ],
}
TEMPO = {PLACING: (-18, 16, 10, 37), RELOCATING: (-37, 20, 30, 20)}


@cache
def weights(stage: int, emptiness: float) -> tuple[int, ...]:
    """The mover's, the other side's and the tempo, read off straight lines between the shares."""
    upper = max(bisect_left(EMPTINESS, emptiness), 1)
    along = (emptiness - EMPTINESS[upper - 1]) / (EMPTINESS[upper] - EMPTINESS[upper - 1])
    rows = [*(row[side] for side in (0, 1) for row in WEIGHTS[stage]), TEMPO[stage]]
    return tuple(round(row[upper - 1] * (1 - along) + row[upper] * along) for row in rows)


def evaluate(rules: UnmergoRules, state: State) -> int:
    board, (_, mine, theirs, stage) = rules.board, state
    empty = board.all ^ mine ^ theirs
    walled_in = ~board.grow(empty)
    counts = (*_counts(board, mine, empty, walled_in), *_counts(board, theirs, empty, walled_in), 1)
    stage = RELOCATING if stage == RELOCATING else PLACING
    return sum(map(mul, weights(stage, empty.bit_count() / len(board.name)), counts))


def _counts(board: Board, pieces: int, empty: int, walled_in: int) -> tuple[int, ...]:
    """One for each row of `WEIGHTS`. Looking only at neighbours is quicker than flooding."""
    up, diagonal = board.width, board.width + 1
    e, ne, nw = pieces >> 1, pieces >> diagonal, pieces >> up
    w, sw, se = pieces << 1, pieces << diagonal, pieces << up
    # Going round a point, each run of pieces starts once. Two runs may be two groups.
    one_run = two_runs = 0
    for start in (e & ~se, ne & ~e, nw & ~ne, w & ~nw, sw & ~w, se & ~sw):
        two_runs |= one_run & start
        one_run |= start
    untouched = ~(one_run | e)
    gaps, lone = empty & two_runs, pieces & untouched
    beside_gaps = board.grow(gaps)
    links, triangles = board.links_and_triangles(pieces)
    return (
        pieces.bit_count() - links + triangles,  # By Euler, the groups less the rare ring.
        lone.bit_count(),
        (empty & untouched).bit_count(),
        gaps.bit_count(),
        (lone & beside_gaps).bit_count(),
        (pieces & one_run & ~two_runs & beside_gaps).bit_count(),
        (pieces & two_runs).bit_count(),
        (lone & walled_in).bit_count(),
        (pieces & walled_in).bit_count(),
        (pieces & board.rim).bit_count(),
        (lone & board.rim).bit_count(),
        links,
        pieces.bit_count(),
    )
