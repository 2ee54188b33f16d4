"""Unmergo (Kashio Fujii, 2026): keep your own groups apart, and push the opponent's together."""

import math
from collections.abc import Sequence

from provoco_engine.board import hexagon, indexes
from provoco_engine.game import pieces_of
from provoco_engine.rules import Rules, Setup
from provoco_engine.values import OTHER, PASS, SKIP, Piece, Side, Step

State = tuple[Side, int, int, int]
"""The side to move, its pieces, the opponent's, and the stage."""

# The first three stages count the passes of two players who are both stuck.
PLACING, PASSED, BOTH_PASSED, RELOCATING = range(4)

# Under mandatory relocation, this many placements open the game with no second step.
QUIET_PLACEMENTS = 3
POINTS_A_MOVE_CLOSES = 8  # to its own side: where it places, the six beside that, and a relocation


class UnmergoRules(Rules[State]):
    def __init__(self, size: int, relocation: str) -> None:
        self.board = hexagon(size)
        self.mandatory = relocation == "mandatory"

    def start(self) -> Setup:
        return Setup({})

    def steps(self, state: State) -> Sequence[Step]:
        _, mine, theirs, stage = state
        if stage == BOTH_PASSED:
            return ()
        if stage != RELOCATING:
            return self.board.placements(self.open_points(mine, theirs)) or (PASS,)
        steps: list[Step] = []
        board = self.board
        empty = board.all ^ mine ^ theirs
        movable = theirs & board.grow(empty)
        while movable:
            point = movable.bit_length() - 1
            movable ^= 1 << point
            steps += board.movements(point, board.neighbours[point] & empty)
        if not (self.mandatory and steps):
            steps.append(SKIP)
        return steps

    def open_points(self, mine: int, theirs: int) -> int:
        """The empty points that touch at most one of my groups."""
        touched = crowded = 0
        for group in self.board.groups(mine):
            around = self.board.grow(group)
            crowded |= touched & around
            touched |= around
        return self.board.all ^ (mine | theirs | crowded)

    def apply(self, state: State, step: Step) -> State:
        side, mine, theirs, stage = state
        if stage == RELOCATING:
            if step.end >= 0:
                theirs = theirs ^ 1 << step.start | 1 << step.end
            return OTHER[side], theirs, mine, PLACING
        if step.end < 0:
            # A pass is worth remembering only if the other player must pass as well.
            stage = PLACING if self.open_points(theirs, mine) else stage + 1
            return OTHER[side], theirs, mine, stage
        mine |= 1 << step.end
        if self.mandatory and (mine | theirs).bit_count() <= QUIET_PLACEMENTS:
            return OTHER[side], theirs, mine, PLACING
        return side, mine, theirs, RELOCATING

    def winner(self, state: State) -> Side | None:
        """More groups win. With as many, the first to be smaller does, going from the largest."""
        groups = self.groups(state)
        sizes = {side: [group.bit_count() for group in groups[side]] for side in Side}
        if sizes[Side.WHITE] == sizes[Side.BLACK]:
            return None
        return min(Side, key=lambda side: (-len(sizes[side]), sizes[side]))

    def groups(self, state: State) -> dict[Side, list[int]]:
        """Each side's groups, largest first."""
        side, mine, theirs, _ = state
        return {
            owner: sorted(self.board.groups(points), key=int.bit_count, reverse=True)
            for owner, points in ((side, mine), (side.other, theirs))
        }

    def turn(self, state: State) -> Side:
        return state[0]

    def mid_move(self, state: State) -> bool:
        return state[3] == RELOCATING

    def pack(self, setup: Setup) -> State:
        side, mask = setup.turn, self.board.mask
        stage = RELOCATING if setup.mid_move else setup.passes
        return side, mask(setup.points(side)), mask(setup.points(side.other)), stage

    def unpack(self, state: State) -> Setup:
        side, mine, theirs, stage = state
        pieces = dict.fromkeys(self.board.names(mine), Piece(side))
        pieces |= dict.fromkeys(self.board.names(theirs), Piece(side.other))
        if stage == RELOCATING:
            return Setup(pieces, side, mid_move=True)
        return Setup(pieces, side, passes=stage)

    def move_starts(self, state: State) -> Sequence[State]:
        side, mine, theirs, _ = state
        return [(side, mine ^ 1 << placed, theirs, PLACING) for placed in indexes(mine)]

    def steps_that_may_win(self, state: State, steps: Sequence[Step]) -> Sequence[Step]:
        """The game ends only if the mover too is left with nowhere to place."""
        _, mine, theirs, stage = state
        if stage == RELOCATING:
            return steps
        if len(steps) > POINTS_A_MOVE_CLOSES:
            return ()
        return [
            step
            for step in steps
            if self.open_points(mine | 1 << step.end, theirs).bit_count() <= 1
        ]

    def fewest_moves(self, side: Side, now: State, later: State) -> float:
        placed = pieces_of(side, later).bit_count() - pieces_of(side, now).bit_count()
        before, after = pieces_of(side.other, now), pieces_of(side.other, later)
        if placed < 0 or after.bit_count() < before.bit_count():
            return math.inf
        # Each opposing piece that has gone went at least as far as the nearest one that is new.
        gone, near_new, relocations = before & ~after, after & ~before, 0
        while gone:
            relocations += gone.bit_count()
            near_new = self.board.grow(near_new)
            gone &= ~near_new
        return max(placed, relocations)
