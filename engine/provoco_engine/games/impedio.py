"""Impedio (Kashio Fujii, 2026): split piles to join the sides of the board."""

import math
from collections.abc import Sequence
from enum import StrEnum
from itertools import accumulate, pairwise
from operator import mul
from typing import NamedTuple

from provoco_engine.board import hexagon, indexes
from provoco_engine.errors import IllegalMove
from provoco_engine.game import DECIDED, Game, Setup
from provoco_engine.refusals import aim, cross, off_line, wrong_count, wrong_source
from provoco_engine.text import Plural, Text, Words
from provoco_engine.values import PASS, Mark, Outcome, Piece, Shape, Side, Step
from provoco_engine.words import all_of

State = tuple[Side, int, int, int, bytes, int]
"""The side to move, its points, the opponent's, all piles of two or more, heights, the stage."""

# The first three stages count the passes of two players who are both stuck.
OPEN, PASSED, BOTH_PASSED, CONNECTED = range(4)

BOARD = hexagon(5)
OTHER = {Side.WHITE: Side.BLACK, Side.BLACK: Side.WHITE}
OPENING = {Side.WHITE: "i8 h4 d1 a2 b6 f9", Side.BLACK: "i6 f2 b1 a4 d8 h9"}
N, NE, SE, S, SW, NW = BOARD.sides.values()
CONNECTIONS = [("N", "S"), ("NE", "SW"), ("SE", "NW"), ("N", "SE", "SW"), ("NE", "S", "NW")]
PIECES_A_SIDE = 30
TELLING_REACH = 4  # A smaller difference in the points within reach explains nothing.
EDGES = [
    Mark(Shape.EDGE, BOARD.names(side), text=name, number=place % 3 + 1)
    for place, (name, side) in enumerate(BOARD.sides.items())
]


class Reason(StrEnum):
    OPPOSITE_SIDES = "opposite sides"
    THREE_SIDES = "three sides"
    BOTH_STUCK = "both stuck"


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


def pieces_of(side: Side, state: State) -> int:
    return state[1] if state[0] is side else state[2]


FAR = 14  # A connection that costs this much is as good as impossible.


class Weights(NamedTuple):
    """What things are worth to the computer. Fitted to self-play."""

    cheapest: tuple[int, ...]  # the cheapest of the three ways across, by its cost from 1
    # Each unit of cost: of the other two ways, then of the best two using uncontested points.
    other_ways: tuple[int, ...]
    rings: tuple[int, ...]  # a point held, from the centre outward
    piles: int
    links: int
    triangles: int
    empty_beside: int
    theirs_beside: int


TO_MOVE = Weights(
    cheapest=(0, 544, 201, -13, -157, -224, -224),
    other_ways=(-60, 3, -58, -17),
    rings=(138, 100, 74, 64, 35),
    piles=-22,
    links=-72,
    triangles=65,
    empty_beside=-16,
    theirs_beside=-37,
)
WAITING = Weights(
    cheapest=(716, 230, -16, -168, -279, -333, -333),
    other_ways=(-34, 2, -69, -16),
    rings=(180, 138, 108, 97, 53),
    piles=-17,
    links=-77,
    triangles=60,
    empty_beside=-25,
    theirs_beside=-56,
)
TEMPO = 129
THEIR_REACH = 4  # a point that the opponent can land on, and as much again if I can't
CENTRE = BOARD.index["e5"]
DISCS = list(accumulate(range(4), lambda disc, _: BOARD.grow(disc), initial=1 << CENTRE))
RINGS = [outer ^ inner for inner, outer in pairwise([0, *DISCS])]

# Twelve copies of the board share one integer, so that one flood measures every way across: three
# for each side with all the points in its reach, and three with those that it alone can reach.
LANE = BOARD.all.bit_length() + BOARD.width + 2
THREE_LANES = sum(1 << LANE * lane for lane in range(3))
STARTS = sum(side << LANE * lane for lane, side in enumerate([N, NE, SE] * 4))
ENDS = [side << LANE * lane for lane, side in enumerate([S, SW, NW] * 4)]
ALL_ENDS = sum(ENDS)


def in_lanes(first: int, second: int, third: int, fourth: int) -> int:
    return (first | second << 3 * LANE | third << 6 * LANE | fourth << 9 * LANE) * THREE_LANES


def crossing_costs(held: int, near: int, far: int) -> list[int]:
    """The cost of crossing each lane: nothing for a point held, 1 for a near one, 2 for a far."""
    costs, ends, diagonal = [FAR] * len(ENDS), ALL_ENDS, BOARD.width + 1
    reached, edge, last_edge = 0, STARTS, 0
    for cost in range(FAR):
        while True:
            grown = reached | reached << 1 | reached << diagonal
            edge |= grown | grown >> 1 | grown >> diagonal
            if (joined := reached | edge & held) == reached:
                break
            reached = joined
        while arrived := reached & ends:
            lane = (arrived.bit_length() - 1) // LANE
            costs[lane] = cost
            ends ^= ENDS[lane]
        if not ends:
            break
        reached |= edge & near | last_edge & far
        last_edge = edge
    return costs


def landing_points(piles: int, heights: bytes) -> int:
    points = 0
    while piles:
        point = piles.bit_length() - 1
        piles ^= 1 << point
        points |= REACH[point][heights[point]]
    return points


def points_lacking(side: Side, state: State) -> int:
    """The fewest empty points that would join two opposite sides, or else `FAR`."""
    turn, mine, theirs, *_ = state
    held, empty = mine if side is turn else theirs, BOARD.all ^ mine ^ theirs
    return min(crossing_costs(held * THREE_LANES, empty * THREE_LANES, 0))


def points_in_reach(side: Side, state: State) -> int:
    turn, mine, theirs, piles, heights, _ = state
    held = mine if side is turn else theirs
    return (landing_points(held & piles, heights) & ~(mine | theirs)).bit_count()


def judge(weights: Weights, costs: list[int], mine: int, theirs: int, piles: int) -> int:
    cheapest, *others = sorted(costs[:3])
    (links, triangles), beside = BOARD.links_and_triangles(mine), BOARD.grow(mine) ^ mine
    return (
        weights.cheapest[min(cheapest, len(weights.cheapest)) - 1]
        + sum(map(mul, weights.other_ways, others + sorted(costs[3:])))
        + sum(map(mul, weights.rings, [(mine & ring).bit_count() for ring in RINGS]))
        + weights.piles * (mine & piles).bit_count()
        + weights.links * links
        + weights.triangles * triangles
        + weights.empty_beside * (beside & ~theirs).bit_count()
        + weights.theirs_beside * (beside & theirs).bit_count()
    )


class Impedio(Game[State]):
    name = "impedio"
    goal = Text("Join two opposite sides, or three sides that don't meet, with one group.")
    board = BOARD

    def start(self) -> Setup:
        return Setup({point: Piece(side, 5) for side in Side for point in OPENING[side].split()})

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

    def why_impossible(self, setup: Setup) -> Text | None:
        if any(map(connects, BOARD.groups(BOARD.mask(setup.points(setup.turn))))):
            return Text(
                "The game would have ended earlier, when {side} joined the sides.",
                side=setup.turn.noun,
            )
        return wrong_count(setup, PIECES_A_SIDE)

    def turn(self, state: State) -> Side:
        return state[0]

    def fewest_moves(self, side: Side, now: State, later: State) -> float:
        before, after = pieces_of(side, now), pieces_of(side, later)
        if before & ~after:  # A pile always leaves a piece behind.
            return math.inf
        changes = [later[4][point] - now[4][point] for point in indexes(after)]
        return max(sum(each > 0 for each in changes), sum(each < 0 for each in changes))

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

    def outcome(self, state: State) -> Outcome:
        side, _, theirs, _, _, stage = state
        if stage == BOTH_PASSED:
            return Outcome.because(None, Reason.BOTH_STUCK, Text("neither side can move"))
        group = next(filter(connects, BOARD.groups(theirs)))
        joined = next(
            sides for sides in CONNECTIONS if all(group & BOARD.sides[name] for name in sides)
        )
        return Outcome.because(
            side.other,
            Reason.OPPOSITE_SIDES if len(joined) == 2 else Reason.THREE_SIDES,
            Text("{side} joined sides {sides}", side=side.other.noun, sides=all_of(joined)),
            (
                Mark(Shape.GROUP, BOARD.names(group)),
                *(Mark(Shape.REACHED, BOARD.names(BOARD.sides[name])) for name in joined),
            ),
        )

    def steps_that_may_win(self, state: State, steps: Sequence[Step]) -> Sequence[Step]:
        mine = state[1]
        # For each side of the board, the points at which a new pile would be joined to it.
        n, ne, se, s, sw, nw = [
            side | BOARD.grow(BOARD.spread(side & mine, mine)) for side in BOARD.sides.values()
        ]
        joining = n & s | ne & sw | se & nw | n & se & sw | ne & s & nw
        return [step for step in steps if joining >> step.end & 1] if joining else ()

    def explain(self, state: State, step: Step) -> IllegalMove:
        side, _, theirs, _, heights, _ = state
        source, target, example = step.source, step.target, self.steps(state)[0]
        if example == PASS:
            return IllegalMove(Text("None of your piles can move, so you must pass."))
        if target is None:
            return IllegalMove(
                Text(
                    "You can't {step} while you can move. Split a pile, like {example}.",
                    step=step,
                    example=example,
                )
            )
        if source is None:
            return IllegalMove(
                Text("A move needs two points. Split a pile, like {example}.", example=example)
            )
        if refusal := wrong_source(self.unpack(state), source, side, of_piles=True):
            return refusal
        height = heights[BOARD.index[source]]
        if height == 1:
            fault = Text(
                "{source} is a single piece, which never moves. Pick a pile of two or more.",
                source=source,
            )
            return IllegalMove(fault, cross(source))
        reachable = REACH[BOARD.index[source]][height] & ~theirs
        route = BOARD.route(source, target)
        if route is None:
            return off_line(BOARD, source, target, reachable)
        distance, furthest = route[1], height - 1
        if distance >= height:
            fault = Text(
                "Going {distance} points means leaving {distance} behind, and {source} holds "
                "only {height}. It can go {furthest} at most.",
                distance=distance,
                source=source,
                height=height,
                furthest=furthest,
            )
        else:
            fault = Text(
                "{target} holds a {colour} pile. Land on an empty point or your own pile.",
                target=target,
                colour=side.other.adjective,
            )
        return IllegalMove(fault, *aim(BOARD, source, target, reachable))

    def explain_stuck(self, state: State, point: str) -> IllegalMove:
        height = state[4][BOARD.index[point]]
        if height == 1:
            return self.explain(state, Step(f"{point}-{point}"))
        fault = Text(
            "Every point that {point} can reach holds a pile of theirs. Pick another pile.",
            point=point,
        )
        blocked = Mark(Shape.REFUSED, BOARD.names(REACH[BOARD.index[point]][height]))
        return IllegalMove(fault, Mark(Shape.CHOSEN, (point,)), blocked)

    def pieces_moved(self, state: State, step: Step) -> int:
        return state[4][step.start] - DISTANCE[step.start][step.end]

    def prompt(self, state: State) -> Text:
        return Text("Pick a pile to split.")

    def describe(self, steps: Sequence[Step], player: Words) -> Text:
        source, target = steps[0].points
        return Text(
            "{player} split {source} onto {target}", player=player, source=source, target=target
        )

    def marks(self, state: State) -> Sequence[Mark]:
        side, mine, theirs, *_ = state
        return (
            *EDGES,
            Mark(Shape.BOND, BOARD.names(mine), side),
            Mark(Shape.BOND, BOARD.names(theirs), side.other),
        )

    def drawback(self, side: Side, worse: State, better: State) -> Text | None:
        for owner, sign in ((side.other, -1), (side, 1)):
            here, there = points_lacking(owner, worse), points_lacking(owner, better)
            if sign * (here - there) <= 0:
                continue
            if here == FAR:
                return Text("{side} has no way left to join opposite sides", side=owner.noun)
            if there == FAR:
                return Text(
                    "{side} still has a way to join opposite sides, which the better line closes",
                    side=owner.noun,
                )
            return Plural(
                "{side} is {count} point short of joining opposite sides, "
                "against {other} in the better line",
                "{side} is {count} points short of joining opposite sides, "
                "against {other} in the better line",
                count=here,
                side=owner.noun,
                other=there,
            )
        for owner, sign in ((side, 1), (side.other, -1)):
            here, there = points_in_reach(owner, worse), points_in_reach(owner, better)
            if sign * (there - here) >= TELLING_REACH:
                return Plural(
                    "{side}'s piles can reach {count} empty point, "
                    "against {other} in the better line",
                    "{side}'s piles can reach {count} empty points, "
                    "against {other} in the better line",
                    count=here,
                    side=owner.noun,
                    other=there,
                )
        return None

    def evaluate(self, state: State) -> int:
        _, mine, theirs, piles, heights, stage = state
        if stage != OPEN:
            return -DECIDED - 1 if stage == CONNECTED else 0
        empty = BOARD.all ^ mine ^ theirs
        my_reach = landing_points(mine & piles, heights) & empty
        their_reach = landing_points(theirs & piles, heights) & empty
        costs = crossing_costs(
            in_lanes(mine, mine, theirs, theirs),
            in_lanes(my_reach, my_reach & ~their_reach, their_reach, their_reach & ~my_reach),
            in_lanes(empty, empty, empty, empty),
        )
        if min(costs[:3]) <= 1:
            return DECIDED
        own = judge(TO_MOVE, costs[:6], mine, theirs, piles)
        threats = their_reach.bit_count() + (their_reach & ~my_reach).bit_count()
        return TEMPO + own - judge(WAITING, costs[6:], theirs, mine, piles) - THEIR_REACH * threats
