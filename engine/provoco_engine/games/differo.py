"""Differo (Kashio Fujii, 2022): a race in which the pieces on a line set the pace along it."""

import math
from collections.abc import Sequence
from enum import StrEnum
from functools import lru_cache
from operator import getitem
from typing import NamedTuple

from provoco_engine.board import hexagon, indexes
from provoco_engine.errors import IllegalMove
from provoco_engine.game import DECIDED, Game, Setup
from provoco_engine.refusals import aim, cross, off_line, unwanted_pile, wrong_count, wrong_source
from provoco_engine.text import Joined, Plural, Text, Words
from provoco_engine.values import Mark, Outcome, Piece, Shape, Side, Step
from provoco_engine.words import one_of

State = tuple[Side, int, int]
"""The side to move, its pieces and the opponent's."""

BOARD = hexagon(5)
WHITE, BLACK = Side.WHITE, Side.BLACK
OTHER = {WHITE: BLACK, BLACK: WHITE}
GOAL = {WHITE: BOARD.sides["N"], BLACK: BOARD.sides["S"]}
LINES = sorted({(axis, BOARD.line(point, axis)) for axis in BOARD.axes for point in BOARD.name})
FEATURES = (
    *(Mark(Shape.LINE, BOARD.names(line)) for _, line in LINES),
    *(Mark(Shape.GOAL, BOARD.names(row), side) for side, row in GOAL.items()),
)
OPENING = {
    WHITE: "b2 b3 b4 c2 c4 d2 d3 d4 e2 e4 f3 f4 g4",
    BLACK: "c6 d6 d7 e6 e8 f6 f7 f8 g6 g8 h6 h7 h8",
}
LINES_A_STEP_TOUCHES = 5
TELLING_STEPS = 3  # A smaller difference in the number of steps explains nothing.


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


def pieces_of(side: Side, state: State) -> int:
    return state[1] if state[0] is side else state[2]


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


class Differo(Game[State]):
    name = "differo"
    goal = Text("Be the first to get a piece to the far row.")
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

    def why_impossible(self, setup: Setup) -> Text | None:
        for side in Side:
            arrived = BOARD.names(BOARD.mask(setup.points(side)) & GOAL[side])
            # Only the move just made can have got there.
            if len(arrived) > (0 if side is setup.turn else 1):
                return Text(
                    "The game would have ended earlier, when {side} reached {point}.",
                    side=side.noun,
                    point=arrived[0],
                )
        return unwanted_pile(setup) or wrong_count(setup, len(OPENING[WHITE].split()))

    def turn(self, state: State) -> Side:
        return state[0]

    def fewest_moves(self, side: Side, now: State, later: State) -> float:
        before, after = pieces_of(side, now), pieces_of(side, later)
        left, reached = before & ~after, after & ~before
        if left.bit_count() != reached.bit_count():
            return math.inf
        forward = 1 if side is WHITE else -1
        pairs = zip(indexes(left), indexes(reached), strict=True)
        goes_back = any(
            forward * (end // BOARD.width - start // BOARD.width) < 0 for start, end in pairs
        )
        return math.inf if goes_back else left.bit_count()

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
            point = arrived[0]
            words = Text("{side} reached the far row at {point}", side=winner.noun, point=point)
            return Outcome.because(winner, Reason.GOAL, words, (Mark(Shape.GROUP, arrived),))
        stuck = Mark(Shape.REFUSED, BOARD.names(mine))
        return Outcome.because(
            winner, Reason.NO_MOVE, Text("{side} has no legal move", side=side.noun), (stuck,)
        )

    def steps_that_may_win(self, state: State, steps: Sequence[Step]) -> Sequence[Step]:
        side, mine, theirs = state
        other, usable = OTHER[side], 0
        for axis, line in LINES:
            if (movers := theirs & line) and steps_along(other, axis, movers, mine & line):
                usable += 1
                if usable > LINES_A_STEP_TOUCHES:  # So no step can leave them without a move.
                    goal = GOAL[side]
                    return [step for step in steps if goal >> step.end & 1]
        return steps

    def explain(self, state: State, step: Step) -> IllegalMove:
        side, mine, theirs = state
        source, target = step.source, step.target
        if source is None or target is None:
            example = self.steps(state)[0]
            if target:
                return IllegalMove(
                    Text("A move needs two points. Move a piece, like {example}.", example=example)
                )
            return IllegalMove(
                Text(
                    "You can't {step} in Differo. Move a piece, like {example}.",
                    step=step,
                    example=example,
                )
            )
        if refusal := wrong_source(self.unpack(state), source, side):
            return refusal
        reachable = sum(1 << each.end for each in self.steps(state) if each.source == source)
        route = BOARD.route(source, target)
        if route is None:
            return off_line(BOARD, source, target, reachable)

        direction, travelled = route
        line = BOARD.line(BOARD.index[source], abs(direction))
        own, other = (mine & line).bit_count(), (theirs & line).bit_count()
        if direction not in directions(side, abs(direction)):
            fault = Text(
                "{source} to {target} goes backward. Move forward or sideways.",
                source=source,
                target=target,
            )
        elif own <= other:
            fault = Text(
                "That line holds {own} of yours and {other} of theirs, so {source} can't "
                "move along it. Pick a line where you have more.",
                own=own,
                other=other,
                source=source,
            )
        elif travelled != (distance := own - other):
            fault = Text(
                "That line holds {own} of yours and {other} of theirs, so {source} moves "
                "exactly {distance} along it.",
                own=own,
                other=other,
                source=source,
                distance=distance,
            )
        else:
            fault = Text(
                "{target} is taken. You can jump over pieces, but must land on an empty point.",
                target=target,
            )
        counted_line = Mark(Shape.GROUP, BOARD.names(line))
        return IllegalMove(fault, counted_line, *aim(BOARD, source, target, reachable))

    def explain_stuck(self, state: State, point: str) -> IllegalMove:
        side, mine, theirs = state
        reasons, marks = [Text("{point} can't use any of its three lines.", point=point)], []
        for axis in BOARD.axes:
            line = BOARD.line(BOARD.index[point], axis)
            own, other = (mine & line).bit_count(), (theirs & line).bit_count()
            first, *_, last = BOARD.names(line)
            rays = (BOARD.ray(BOARD.index[point], way) for way in directions(side, axis))
            taken = [
                BOARD.name[ray[own - other - 1]] for ray in rays if 0 < own - other <= len(ray)
            ]
            if own <= other:
                why = Text("You need more than they have.")
            elif taken:
                why = Text("It would land on {points}, which is taken.", points=one_of(taken))
            else:
                why = Text("Going {distance} would take it off the board.", distance=own - other)
            reasons.append(
                Text(
                    "- {first} to {last} holds {own} of yours and {other} of theirs. {why}",
                    first=first,
                    last=last,
                    own=own,
                    other=other,
                    why=why,
                )
            )
            marks.append(Mark(Shape.GROUP, BOARD.names(line)))
        return IllegalMove(Joined("\n", reasons), *marks, cross(point))

    def prompt(self, state: State) -> Text:
        return Text("Pick a piece to move.")

    def describe(self, steps: Sequence[Step], player: Words) -> Text:
        source, target = steps[0].points
        return Text(
            "{player} moved {source} to {target}", player=player, source=source, target=target
        )

    def marks(self, state: State) -> Sequence[Mark]:
        return FEATURES

    def counts(self, state: State) -> Sequence[Mark]:
        _, mine, theirs = state
        return [
            Mark(
                Shape.COUNT,
                # Each axis is counted at its own two sides, so that no two counts meet.
                BOARD.names(line)[:: 1 if axis == BOARD.axes[2] else -1],
                number=(mine & line).bit_count() - (theirs & line).bit_count(),
            )
            for axis, line in LINES
        ]

    def drawback(self, side: Side, worse: State, better: State) -> Text | None:
        def steps_of(owner: Side, state: State) -> Sequence[Step]:
            turn, mine, theirs = state
            return self.steps(state if owner is turn else (owner, theirs, mine))

        def wins(owner: Side, state: State) -> list[Step]:
            return [step for step in steps_of(owner, state) if GOAL[owner] >> step.end & 1]

        def forward(owner: Side, state: State) -> int:
            rows = (
                (step.start // BOARD.width, step.end // BOARD.width)
                for step in steps_of(owner, state)
            )
            return sum(start != end for start, end in rows)

        other = side.other
        if (threats := wins(other, worse)) and not wins(other, better):
            return Text(
                "{side} threatens to reach the far row with {step}",
                side=other.noun,
                step=threats[0],
            )
        if (threats := wins(side, better)) and not wins(side, worse):
            return Text(
                "{side} has no threat, where the better line threatens to win with {step}",
                side=side.noun,
                step=threats[0],
            )
        for owner, sign in ((side, 1), (other, -1)):
            here, there = forward(owner, worse), forward(owner, better)
            if sign * (there - here) >= TELLING_STEPS:
                return Plural(
                    "{side} has {count} way to move forward, against {other} in the better line",
                    "{side} has {count} ways to move forward, against {other} in the better line",
                    count=here,
                    side=owner.noun,
                    other=there,
                )
        return None

    def evaluate(self, state: State) -> int:
        side, mine, theirs = state
        if theirs & GOAL[OTHER[side]]:
            return -DECIDED - 1
        on_each_line = map((mine | theirs << THEIRS).__and__, LINE_MASKS)
        score = sum(map(getitem, LINE_VALUES[side], on_each_line))
        return score if score < DECIDED // 2 else DECIDED
