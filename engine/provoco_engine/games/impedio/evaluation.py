"""How the computer judges a position of Impedio."""

from itertools import accumulate, pairwise
from operator import mul
from typing import NamedTuple

from provoco_engine.game import DECIDED
from provoco_engine.games.impedio.rules import (
    BOARD,
    CONNECTED,
    NE,
    NW,
    OPEN,
    REACH,
    SE,
    SW,
    ImpedioRules,
    N,
    S,
    State,
)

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


def evaluate(rules: ImpedioRules, state: State) -> int:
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
