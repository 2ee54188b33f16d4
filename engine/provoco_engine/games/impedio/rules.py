"""Impedio (Kashio Fujii, 2026): split piles to join the sides of the board."""

import math
from collections.abc import Sequence

from provoco_engine.board import hexagon, indexes
from provoco_engine.game import pieces_of
from provoco_engine.rules import Rules, Setup
from provoco_engine.values import OTHER, PASS, Piece, Side, Step

State = tuple[Side, int, int, int, bytes, int]
"""The side to move, its points, the opponent's, all piles of two or more, heights, the stage."""

# The first three stages count the passes of two players who are both stuck.
OPEN, PASSED, BOTH_PASSED, CONNECTED = range(4)

BOARD = hexagon(5)
OPENING = {Side.WHITE: "i8 h4 d1 a2 b6 f9", Side.BLACK: "i6 f2 b1 a4 d8 h9"}
N, NE, SE, S, SW, NW = BOARD.sides.values()
CONNECTIONS = [("N", "S"), ("NE", "SW"), ("SE", "NW"), ("N", "SE", "SW"), ("NE", "S", "NW")]
PIECES_A_SIDE = 30


class ImpedioRules(Rules[State]):
    board = BOARD

    def start(self) -> Setup:
        return Setup({point: Piece(side, 5) for side in Side for point in OPENING[side].split()})

    def steps(self, state: State) -> Sequence[Step]:
        _, mine, theirs, piles, heights, stage = state
        if stage >= BOTH_PASSED:
            return ()
        return splits(mine & piles, heights, theirs) or (PASS,)

    def apply(self, state: State, step: Step) -> State:
        side, mine, theirs, piles, heights, stage = state
        start, end = step.start, step.end
        if end < 0:
            # A pass is worth remembering only if the other player must pass as well.
            stage = OPEN if splits(theirs & piles, heights, mine) else stage + 1
            return OTHER[side], theirs, mine, piles, heights, stage

        left_behind, landing = DISTANCE[start][end], 1 << end
        changed = bytearray(heights)
        changed[start] = left_behind
        changed[end] += heights[start] - left_behind
        if left_behind == 1:
            piles ^= 1 << start
        if changed[end] > 1:
            piles |= landing
        if not heights[end]:
            mine |= landing
            if BOARD.neighbours[end] & mine and connects(BOARD.spread(landing, mine)):
                stage = CONNECTED
        return OTHER[side], theirs, mine, piles, bytes(changed), stage

    def winner(self, state: State) -> Side | None:
        side, *_, stage = state
        return OTHER[side] if stage == CONNECTED else None

    def turn(self, state: State) -> Side:
        return state[0]

    def pack(self, setup: Setup) -> State:
        side = setup.turn
        mine, theirs = BOARD.mask(setup.points(side)), BOARD.mask(setup.points(side.other))
        heights = bytearray(BOARD.all.bit_length())
        for point, piece in setup.pieces.items():
            heights[BOARD.index[point]] = piece.height
        piles = BOARD.mask(point for point, piece in setup.pieces.items() if piece.height > 1)
        stage = CONNECTED if any(map(connects, BOARD.groups(theirs))) else setup.passes
        return side, mine, theirs, piles, bytes(heights), stage

    def unpack(self, state: State) -> Setup:
        side, mine, theirs, _, heights, stage = state
        pieces = {
            BOARD.name[point]: Piece(owner, heights[point])
            for owner, points in ((side, mine), (side.other, theirs))
            for point in indexes(points)
        }
        return Setup(pieces, side, passes=0 if stage == CONNECTED else stage)

    def pieces_moved(self, state: State, step: Step) -> int:
        return state[4][step.start] - DISTANCE[step.start][step.end]

    def steps_that_may_win(self, state: State, steps: Sequence[Step]) -> Sequence[Step]:
        mine = state[1]
        # For each side of the board, the points at which a new pile would be joined to it.
        n, ne, se, s, sw, nw = [
            side | BOARD.grow(BOARD.spread(side & mine, mine)) for side in BOARD.sides.values()
        ]
        joining = n & s | ne & sw | se & nw | n & se & sw | ne & s & nw
        return [step for step in steps if joining >> step.end & 1] if joining else ()

    def fewest_moves(self, side: Side, now: State, later: State) -> float:
        before, after = pieces_of(side, now), pieces_of(side, later)
        if before & ~after:  # A pile always leaves a piece behind.
            return math.inf
        changes = [later[4][point] - now[4][point] for point in indexes(after)]
        return max(sum(each > 0 for each in changes), sum(each < 0 for each in changes))


def reach(point: int, height: int) -> int:
    """Where a pile could land on an empty board."""
    rays = [BOARD.ray(point, sign * axis) for axis in BOARD.axes for sign in (1, -1)]
    return sum(1 << end for ray in rays for end in ray[: max(height - 1, 0)])


REACH = {point: [reach(point, each) for each in range(PIECES_A_SIDE + 1)] for point in BOARD.name}
DISTANCE = {
    point: {
        end: distance
        for distance in range(1, BOARD.width)
        for end in indexes(REACH[point][distance + 1] ^ REACH[point][distance])
    }
    for point in BOARD.name
}


def connects(points: int) -> bool:
    """Whether these points touch the sides of one of the `CONNECTIONS`."""
    return bool(
        (points & N and (points & S or (points & SE and points & SW)))
        or (points & NE and (points & SW or (points & S and points & NW)))
        or (points & SE and points & NW)
    )


def splits(piles: int, heights: bytes, blocked: int) -> list[Step]:
    steps: list[Step] = []
    free, movements = BOARD.all ^ blocked, BOARD.movements
    while piles:
        point = piles.bit_length() - 1
        piles ^= 1 << point
        steps += movements(point, REACH[point][heights[point]] & free)
    return steps
