"""Where things go in a picture."""

import math
from collections.abc import Collection
from functools import cache

from provoco_engine.board import Board

Point = tuple[int, int]

PITCH = 72  # units between neighbouring points
DISC = 30  # the radius of a piece


class Layout:
    def __init__(self, board: Board, flipped: bool, roomy: bool, small: bool = False) -> None:
        """A roomy board has space round its points for goals, sides and counts."""
        middle = board.size - 1
        rise = PITCH * math.sqrt(3) / 2
        self.border = DISC + (22 if roomy else 13)
        width = 2 * (middle * PITCH + self.border + (32 if roomy else 12))
        # A larger board is shown no wider, so its heading is written larger.
        self.type_size = width // (14 if small else 22)
        header = self.type_size * 2
        half_height = round(middle * rise) + self.border + (34 if roomy else 14)
        # And it is drawn smaller, which keeps every board to about 600 pixels, and quick.
        self.shrink = round(width / 95) if small else min(max(board.size, 4), 6)
        self.size = (width, header + 2 * half_height)
        self.centre = (width // 2, header + half_height)
        sign = -1 if flipped else 1
        self.at = {
            name: (
                self.centre[0] + sign * round((x - middle - (y - middle) / 2) * PITCH),
                self.centre[1] - sign * round((y - middle) * rise),
            )
            for name, (x, y) in board.coordinates.items()
        }
        bottom, widest, top = board.rows[0], board.rows[middle], board.rows[-1]
        corners = bottom[0], widest[0], top[0], top[-1], widest[-1], bottom[-1]
        self.corners = [self.at[name] for name in corners]
        # Only those that follow each point, so that every pair is listed once.
        self._next_to = {
            name: [other for other in board.names(board.neighbours[index]) if other > name]
            for name, index in board.index.items()
        }

    def links(self, points: Collection[str]) -> list[tuple[str, str]]:
        """The pairs of these points that are neighbours."""
        return [(one, other) for one in points for other in self._next_to[one] if other in points]

    def triangles(self, points: Collection[str]) -> list[tuple[str, str, str]]:
        return [
            (first, second, third)
            for first, second in self.links(points)
            for third in self._next_to[second]
            if third in points and third in self._next_to[first]
        ]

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


def bearing(start: Point, end: Point) -> int:
    """In degrees clockwise from the right, and rounded so that few stencils serve."""
    return round(math.degrees(math.atan2(end[1] - start[1], end[0] - start[0])) / 5) * 5
