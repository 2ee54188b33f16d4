"""Where things go in a picture."""

import math
from functools import cache

from provoco_engine.board import Board

Point = tuple[int, int]

PITCH = 72  # pixels between neighbouring points
DISC = 31  # the radius of a piece
HEADER = 52
# The header's text needs this much, however small the board.
LEAST_WIDTH = 8 * PITCH + 88


class Layout:
    def __init__(self, board: Board, flipped: bool, margin: int) -> None:
        middle = board.size - 1
        rise = PITCH * math.sqrt(3) / 2
        half_height = round(middle * rise) + margin
        self.size = (max(2 * middle * PITCH + 2 * margin, LEAST_WIDTH), HEADER + 2 * half_height)
        self.centre = (self.size[0] // 2, HEADER + half_height)
        sign = -1 if flipped else 1
        self.at = {
            name: (
                self.centre[0] + sign * round((x - middle - (y - middle) / 2) * PITCH),
                self.centre[1] - sign * round((y - middle) * rise),
            )
            for name, (x, y) in board.coordinates.items()
        }

    def links(self, points: tuple[str, ...]) -> list[tuple[Point, Point]]:
        """The pairs of these points that are neighbours."""
        places = [self.at[point] for point in points]
        return [(a, b) for a in places for b in places if a < b and math.dist(a, b) < PITCH + 2]

    def beyond(self, points: tuple[str, ...], distance: int) -> tuple[Point, Point]:
        """The two ends of a side of the board, moved outward by `distance`."""
        first, last = self.at[points[0]], self.at[points[-1]]
        outward = towards(self.centre, midpoint(first, last), distance)
        across, down = outward[0] - self.centre[0], outward[1] - self.centre[1]
        return (first[0] + across, first[1] + down), (last[0] + across, last[1] + down)


layout_of = cache(Layout)


def midpoint(one: Point, other: Point) -> Point:
    return (one[0] + other[0]) // 2, (one[1] + other[1]) // 2


def towards(start: Point, end: Point, distance: float) -> Point:
    """The place that is `distance` from `start` in the direction of `end`."""
    share = distance / math.dist(start, end)
    return (
        round(start[0] + (end[0] - start[0]) * share),
        round(start[1] + (end[1] - start[1]) * share),
    )
