"""Unmergo (Kashio Fujii, 2026): keep your own groups apart, and push the opponent's together."""

from collections.abc import Sequence
from enum import StrEnum
from operator import mul

from provoco_engine.board import hexagon
from provoco_engine.errors import IllegalMove
from provoco_engine.game import Game, Option, Setup
from provoco_engine.refusals import aim, cross, wrong_source
from provoco_engine.values import PASS, SKIP, Mark, Outcome, Piece, Shape, Side, Step
from provoco_engine.words import counted, listed

State = tuple[Side, int, int, int]
"""The side to move, its pieces, the opponent's, and the stage."""

# The first three stages count the passes of two players who are both stuck.
PLACING, PASSED, BOTH_PASSED, RELOCATING = range(4)

OTHER = {Side.WHITE: Side.BLACK, Side.BLACK: Side.WHITE}
# Under mandatory relocation, this many placements open the game with no second step.
QUIET_PLACEMENTS = 3


class Reason(StrEnum):
    MORE_GROUPS = "more groups"
    SMALLER_GROUPS = "smaller groups"
    SAME_SIZES = "same sizes"


# What each of `Unmergo._features` is worth, mine and then theirs, on an empty board and on a full
# one. Fitted to self-play.
WEIGHTS = {
    "placing, empty": [100, 0, 0, 0, 0, 0, 0, -100, 0, 0, 0, 0, 0, 0, 0],
    "placing, full": [200, 0, 0, 0, 0, 0, 0, -200, 0, 0, 0, 0, 0, 0, 0],
    "relocating, empty": [100, 0, 0, 0, 0, 0, 0, -100, 0, 0, 0, 0, 0, 0, 0],
    "relocating, full": [200, 0, 0, 0, 0, 0, 0, -200, 0, 0, 0, 0, 0, 0, 0],
}


class Unmergo(Game[State]):
    name = "unmergo"
    goal = "Have more separate groups than your opponent when neither of you can place a piece."
    options = (
        Option("size", (3, 4, 5, 6, 7), default=5),
        Option("relocation", ("optional", "mandatory"), default="optional"),
    )

    def __init__(self, size: int, relocation: str) -> None:
        self.board = hexagon(size)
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

    def turn(self, state: State) -> Side:
        return state[0]

    def mid_move(self, state: State) -> bool:
        return state[3] == RELOCATING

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
        if sizes[Side.WHITE] == sizes[Side.BLACK]:
            return Outcome(None, Reason.SAME_SIZES, "both sides have groups of the same sizes")
        winner = min(Side, key=lambda side: (-len(sizes[side]), sizes[side]))
        won, lost = sizes[winner], sizes[winner.other]
        if len(won) > len(lost):
            words = f"{winner.label} has {counted(len(won), 'group')} to {len(lost)}"
            return Outcome(winner, Reason.MORE_GROUPS, words, self._outline(groups[winner]))
        place = next(place for place, size in enumerate(won) if size != lost[place])
        words = f"{len(won)} groups each, and {winner.label}'s are smaller"
        words += f" ({won[place]} to {lost[place]})"
        deciding = self._outline([groups[side][place] for side in Side])
        return Outcome(winner, Reason.SMALLER_GROUPS, words, deciding)

    def explain(self, state: State, step: Step) -> IllegalMove:
        if self.mid_move(state):
            return self._explain_relocation(state, step)
        _, mine, theirs, _ = state
        example = self.steps(state)[0]
        if example == PASS:
            return IllegalMove("You have nowhere to place a piece, so you must pass.")
        if step.target is None:
            return IllegalMove(f"You can't {step} while you can place a piece. Try {example}.")
        if step.source is not None:
            return IllegalMove(f"Place a piece first, like {example}. Relocating comes after that.")
        point = self.board.index[step.target]
        if (mine | theirs) >> point & 1:
            return IllegalMove(f"{step} is taken. Pick an empty point.", cross(step.target))
        around = self.board.neighbours[point]
        touched = [group for group in self.board.groups(mine) if group & around]
        where = listed(self.board.names(group & around)[0] for group in touched)
        return IllegalMove(
            f"{step} would join your groups at {where}. Pick a point that touches one at most.",
            *self._outline(touched),
            cross(step.target),
        )

    def prompt(self, state: State) -> str:
        if not self.mid_move(state):
            return "Pick a point for your new piece."
        return f"Pick a {state[0].other} piece to relocate{'' if self.mandatory else ', or skip'}."

    def describe(self, step: Step) -> str:
        return f"relocated {step.source} to {step.target}" if step.source else f"placed {step}"

    def marks(self, state: State) -> Sequence[Mark]:
        groups = self._groups(state)
        return [
            Mark(Shape.SCORE, side=side, text=counted(len(groups[side]), "group")) for side in Side
        ]

    def evaluate(self, state: State) -> int:
        _, mine, theirs, stage = state
        empty = self.board.all ^ mine ^ theirs
        features = (*self._features(mine, empty), *self._features(theirs, empty), 1)
        step = "relocating" if stage == RELOCATING else "placing"
        early = sum(map(mul, WEIGHTS[f"{step}, empty"], features))
        late = sum(map(mul, WEIGHTS[f"{step}, full"], features))
        return late + (early - late) * empty.bit_count() // len(self.board.name)

    def _features(self, pieces: int, empty: int) -> tuple[int, ...]:
        """Counts that come from each point's six neighbours alone, which is much quicker."""
        up, diagonal = self.board.width, self.board.width + 1
        e, ne, nw = pieces >> 1, pieces >> diagonal, pieces >> up
        w, sw, se = pieces << 1, pieces << diagonal, pieces << up
        # Going round a point, each run of pieces starts once. Two runs may be two groups.
        one_run = two_runs = 0
        for start in (e & ~se, ne & ~e, nw & ~ne, w & ~nw, sw & ~w, se & ~sw):
            two_runs |= one_run & start
            one_run |= start
        gaps, lone = empty & two_runs, pieces & ~(one_run | e)
        links = (pieces & e).bit_count() + (pieces & ne).bit_count() + (pieces & nw).bit_count()
        triangles = (pieces & ne & e).bit_count() + (pieces & ne & nw).bit_count()
        beside_gaps = self.board.grow(gaps)
        return (
            pieces.bit_count() - links + triangles,  # groups, less the rare ring (Euler)
            lone.bit_count(),
            (empty & ~(one_run | e)).bit_count(),  # room for new groups
            gaps.bit_count(),
            (lone & beside_gaps).bit_count(),  # lone pieces that can be pushed into a group
            (pieces & ~two_runs & beside_gaps & one_run).bit_count(),  # and loose ends likewise
            (pieces & two_runs).bit_count(),  # pieces that hold a group together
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
        if example == SKIP:
            return IllegalMove(f"No {side.other} piece can be relocated now, so skip that step.")
        if source is None or target is None:
            advice = f"a {side.other} piece, like {example}"
            if self.mandatory:
                return IllegalMove(f"In this game you must now relocate {advice}.")
            return IllegalMove(f"You have placed your piece. Now skip, or relocate {advice}.")
        if refusal := wrong_source(self.unpack(state), source, side.other, "piece"):
            return refusal
        around = self.board.neighbours[self.board.index[source]]
        fault = "is taken" if around >> self.board.index[target] & 1 else f"is not next to {source}"
        return IllegalMove(
            f"{target} {fault}. Relocate a piece to an empty point beside it.",
            *aim(self.board, source, target, around & ~(mine | theirs)),
        )
