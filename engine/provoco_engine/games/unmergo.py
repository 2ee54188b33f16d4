"""Unmergo (Kashio Fujii, 2026): keep your own groups apart, and push the opponent's together."""

import math
from bisect import bisect_left
from collections.abc import Sequence
from enum import StrEnum
from functools import cache, reduce
from operator import mul, or_

from provoco_engine.board import hexagon, indexes
from provoco_engine.errors import IllegalMove
from provoco_engine.game import Game, Option, Setup
from provoco_engine.refusals import aim, cross, unwanted_pile, wrong_source
from provoco_engine.text import Plural, Text, Words
from provoco_engine.values import PASS, SKIP, Mark, Outcome, Piece, Shape, Side, Step
from provoco_engine.words import all_of

State = tuple[Side, int, int, int]
"""The side to move, its pieces, the opponent's, and the stage."""

# The first three stages count the passes of two players who are both stuck.
PLACING, PASSED, BOTH_PASSED, RELOCATING = range(4)

OTHER = {Side.WHITE: Side.BLACK, Side.BLACK: Side.WHITE}
# Under mandatory relocation, this many placements open the game with no second step.
QUIET_PLACEMENTS = 3
TELLING_ROOM = 2  # A smaller difference in the room for new groups explains nothing.


class Reason(StrEnum):
    MORE_GROUPS = "more groups"
    SMALLER_GROUPS = "smaller groups"
    SAME_SIZES = "same sizes"


def pieces_of(side: Side, state: State) -> int:
    return state[1] if state[0] is side else state[2]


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


class Unmergo(Game[State]):
    name = "unmergo"
    goal = Text(
        "Have more separate groups than your opponent when neither of you can place a piece."
    )
    options = (
        Option(
            "size",
            Text("size"),
            Text("points along each side"),
            {size: str(size) for size in range(3, 8)},
            default=5,
        ),
        Option(
            "relocation",
            Text("relocation"),
            Text("whether you must relocate a piece after placing"),
            {"optional": Text("optional"), "mandatory": Text("mandatory")},
            default="optional",
        ),
    )

    def __init__(self, size: int, relocation: str) -> None:
        self.board = hexagon(size)
        self.rim = reduce(or_, self.board.sides.values())
        self.mandatory = relocation == "mandatory"

    def start(self) -> Setup:
        return Setup({})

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

    def why_impossible(self, setup: Setup) -> Text | None:
        return unwanted_pile(setup)

    def turn(self, state: State) -> Side:
        return state[0]

    def mid_move(self, state: State) -> bool:
        return state[3] == RELOCATING

    def move_starts(self, state: State) -> Sequence[State]:
        side, mine, theirs, _ = state
        return [(side, mine ^ 1 << placed, theirs, PLACING) for placed in indexes(mine)]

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

    def steps(self, state: State) -> Sequence[Step]:
        _, mine, theirs, stage = state
        if stage == BOTH_PASSED:
            return ()
        if stage != RELOCATING:
            return self.board.placements(self._open_points(mine, theirs)) or (PASS,)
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

    def apply(self, state: State, step: Step) -> State:
        side, mine, theirs, stage = state
        if stage == RELOCATING:
            if step.end >= 0:
                theirs = theirs ^ 1 << step.start | 1 << step.end
            return OTHER[side], theirs, mine, PLACING
        if step.end < 0:
            # A pass is worth remembering only if the other player must pass as well.
            stage = PLACING if self._open_points(theirs, mine) else stage + 1
            return OTHER[side], theirs, mine, stage
        mine |= 1 << step.end
        if self.mandatory and (mine | theirs).bit_count() <= QUIET_PLACEMENTS:
            return OTHER[side], theirs, mine, PLACING
        return side, mine, theirs, RELOCATING

    def outcome(self, state: State) -> Outcome:
        groups = self._groups(state)
        sizes = {side: [group.bit_count() for group in groups[side]] for side in Side}
        numbers = tuple(
            Mark(Shape.NUMBER, self.board.names(group)[-1:], side, number=number)
            for side in Side
            for number, group in enumerate(groups[side], 1)
        )
        if sizes[Side.WHITE] == sizes[Side.BLACK]:
            return Outcome.because(
                None, Reason.SAME_SIZES, Text("both sides have groups of the same sizes"), numbers
            )
        winner = min(Side, key=lambda side: (-len(sizes[side]), sizes[side]))
        won, lost = sizes[winner], sizes[winner.other]
        if len(won) > len(lost):
            words = Plural(
                "{side} has {count} group to {other}",
                "{side} has {count} groups to {other}",
                count=len(won),
                side=winner.noun,
                other=len(lost),
            )
            return Outcome.because(winner, Reason.MORE_GROUPS, words, numbers)
        place = next(place for place, size in enumerate(won) if size != lost[place])
        if place == 0:
            words = Plural(
                "{count} group each, and {side}'s is smaller (size {won} against {lost})",
                "{count} groups each, and {side}'s largest is smaller (size {won} against {lost})",
                count=len(won),
                side=winner.noun,
                won=won[place],
                lost=lost[place],
            )
        else:
            words = Plural(
                "{count} group each, and going down from the largest, {side}'s is the first to "
                "be smaller (size {won} against {lost})",
                "{count} groups each, and going down from the largest, {side}'s is the first to "
                "be smaller (size {won} against {lost})",
                count=len(won),
                side=winner.noun,
                won=won[place],
                lost=lost[place],
            )
        deciding = self._outline([groups[side][place] for side in Side])
        return Outcome.because(winner, Reason.SMALLER_GROUPS, words, numbers + deciding)

    def explain(self, state: State, step: Step) -> IllegalMove:
        if self.mid_move(state):
            return self._explain_relocation(state, step)
        _, mine, theirs, _ = state
        example = self.steps(state)[0]
        if example == PASS:
            return IllegalMove(Text("You have nowhere to place a piece, so you must pass."))
        if step.target is None:
            return IllegalMove(
                Text(
                    "You can't {step} while you can place a piece. Try {example}.",
                    step=step,
                    example=example,
                )
            )
        if step.source is not None:
            return IllegalMove(
                Text(
                    "Place a piece first, like {example}. Relocating comes after that.",
                    example=example,
                )
            )
        point = self.board.index[step.target]
        if (mine | theirs) >> point & 1:
            return IllegalMove(
                Text("{step} is taken. Pick an empty point.", step=step), cross(step.target)
            )
        around = self.board.neighbours[point]
        touched = [group for group in self.board.groups(mine) if group & around]
        where = all_of(self.board.names(group & around)[0] for group in touched)
        return IllegalMove(
            Text(
                "{step} would join your groups at {where}. Pick a point that touches one at most.",
                step=step,
                where=where,
            ),
            *self._outline(touched),
            cross(step.target),
        )

    def explain_stuck(self, state: State, point: str) -> IllegalMove:
        fault = Text("{point} has no empty point beside it. Pick another piece.", point=point)
        return IllegalMove(fault, cross(point))

    def prompt(self, state: State) -> Text:
        if not self.mid_move(state):
            return Text("Pick a point for your new piece.")
        colour = state[0].other.adjective
        if self.mandatory:
            return Text("Pick a {colour} piece to relocate.", colour=colour)
        return Text("Pick a {colour} piece to relocate, or skip.", colour=colour)

    def describe(self, steps: Sequence[Step], player: Words) -> Text:
        point, *moved = (point for step in steps for point in step.points)
        if not moved:
            return Text("{player} placed {point}", player=player, point=point)
        source, target = moved
        return Text(
            "{player} placed {point} and relocated {source} to {target}",
            player=player,
            point=point,
            source=source,
            target=target,
        )

    def marks(self, state: State) -> Sequence[Mark]:
        marks = []
        for side, groups in self._groups(state).items():
            score = Plural("{count} group", "{count} groups", count=len(groups))
            marks.append(Mark(Shape.SCORE, side=side, text=score, number=len(groups)))
            marks += [Mark(Shape.BOND, self.board.names(group), side) for group in groups]
        return marks

    def drawback(self, side: Side, worse: State, better: State) -> Text | None:
        here, there = self._groups(worse), self._groups(better)
        lead_here, lead_there = (len(each[side]) - len(each[side.other]) for each in (here, there))
        if lead_here < lead_there:
            owner = side if len(here[side]) < len(there[side]) else side.other
            return Plural(
                "{side} has {count} group, against {other} in the better line",
                "{side} has {count} groups, against {other} in the better line",
                count=len(here[owner]),
                side=owner.noun,
                other=len(there[owner]),
            )
        for owner, sign in ((side, 1), (side.other, -1)):
            room, other_room = self._room(here, owner), self._room(there, owner)
            if lead_here == lead_there and sign * (other_room - room) >= TELLING_ROOM:
                return Plural(
                    "{side} has {count} point on which to start a new group, "
                    "against {other} in the better line",
                    "{side} has {count} points on which to start a new group, "
                    "against {other} in the better line",
                    count=room,
                    side=owner.noun,
                    other=other_room,
                )
        return None

    def _room(self, groups: dict[Side, list[int]], side: Side) -> int:
        """How many empty points touch no piece of this side."""
        closed = self.board.grow(sum(groups[side])) | sum(groups[side.other])
        return (self.board.all ^ closed).bit_count()

    def evaluate(self, state: State) -> int:
        _, mine, theirs, stage = state
        empty = self.board.all ^ mine ^ theirs
        walled_in = ~self.board.grow(empty)
        counts = (*self._counts(mine, empty, walled_in), *self._counts(theirs, empty, walled_in), 1)
        stage = RELOCATING if stage == RELOCATING else PLACING
        return sum(map(mul, weights(stage, empty.bit_count() / len(self.board.name)), counts))

    def _counts(self, pieces: int, empty: int, walled_in: int) -> tuple[int, ...]:
        """One for each row of `WEIGHTS`. Looking only at neighbours is quicker than flooding."""
        up, diagonal = self.board.width, self.board.width + 1
        e, ne, nw = pieces >> 1, pieces >> diagonal, pieces >> up
        w, sw, se = pieces << 1, pieces << diagonal, pieces << up
        # Going round a point, each run of pieces starts once. Two runs may be two groups.
        one_run = two_runs = 0
        for start in (e & ~se, ne & ~e, nw & ~ne, w & ~nw, sw & ~w, se & ~sw):
            two_runs |= one_run & start
            one_run |= start
        untouched = ~(one_run | e)
        gaps, lone = empty & two_runs, pieces & untouched
        beside_gaps = self.board.grow(gaps)
        links, triangles = self.board.links_and_triangles(pieces)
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
            (pieces & self.rim).bit_count(),
            (lone & self.rim).bit_count(),
            links,
            pieces.bit_count(),
        )

    def _open_points(self, mine: int, theirs: int) -> int:
        """The empty points that touch at most one of my groups."""
        touched = crowded = 0
        for group in self.board.groups(mine):
            around = self.board.grow(group)
            crowded |= touched & around
            touched |= around
        return self.board.all ^ (mine | theirs | crowded)

    def _groups(self, state: State) -> dict[Side, list[int]]:
        """Each side's groups, largest first."""
        side, mine, theirs, _ = state
        return {
            owner: sorted(self.board.groups(points), key=int.bit_count, reverse=True)
            for owner, points in ((side, mine), (side.other, theirs))
        }

    def _outline(self, groups: list[int]) -> tuple[Mark, ...]:
        return tuple(Mark(Shape.GROUP, self.board.names(group)) for group in groups)

    def _explain_relocation(self, state: State, step: Step) -> IllegalMove:
        side, mine, theirs, _ = state
        source, target, example = step.source, step.target, self.steps(state)[0]
        colour = side.other.adjective
        if example == SKIP:
            return IllegalMove(
                Text("No {colour} piece can be relocated now, so skip that step.", colour=colour)
            )
        if source is None or target is None:
            if self.mandatory:
                return IllegalMove(
                    Text(
                        "In this game you must now relocate a {colour} piece, like {example}.",
                        colour=colour,
                        example=example,
                    )
                )
            return IllegalMove(
                Text(
                    "You have placed your piece. "
                    "Now skip, or relocate a {colour} piece, like {example}.",
                    colour=colour,
                    example=example,
                )
            )
        if refusal := wrong_source(self.unpack(state), source, side.other):
            return refusal
        around = self.board.neighbours[self.board.index[source]]
        if around >> self.board.index[target] & 1:
            fault = Text(
                "{target} is taken. Relocate a piece to an empty point beside it.", target=target
            )
        else:
            fault = Text(
                "{target} is not next to {source}. Relocate a piece to an empty point beside it.",
                target=target,
                source=source,
            )
        return IllegalMove(
            fault,
            *aim(self.board, source, target, around & ~(mine | theirs)),
        )
