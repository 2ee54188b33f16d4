"""The hexagonal board, and sets of its points as integers.

Point (x, y) is bit `y * width + x`. Each row has a spare column, so shifting a set by 1, `width`
or `width + 1` moves all its points one step along a line without wrapping round.
"""

from collections.abc import Iterable, Iterator
from functools import cache, lru_cache, reduce
from operator import or_
from string import ascii_lowercase

from provoco_engine.values import Step


def indexes(points: int) -> Iterator[int]:
    """The members of a set of points, by row and then by letter."""
    while points:
        lowest = points & -points
        yield lowest.bit_length() - 1
        points ^= lowest


class Board:
    def __init__(self, size: int) -> None:
        self.size = size
        self.width = 2 * size
        span = range(2 * size - 1)
        self.coordinates = {
            f"{ascii_lowercase[x]}{y + 1}": (x, y) for y in span for x in span if abs(x - y) < size
        }
        self.index = {name: y * self.width + x for name, (x, y) in self.coordinates.items()}
        self.name = {index: name for name, index in self.index.items()}
        self.all = self.mask(self.index)
        self.rows = [[name for name, at in self.coordinates.items() if at[1] == y] for y in span]
        # Sideways, up to the left and up to the right; their negatives go the other way.
        self.axes = (1, self.width, self.width + 1)
        self.neighbours = {point: self.grow(1 << point) ^ 1 << point for point in self.name}
        self.sides = self._sides()
        self.rim = reduce(or_, self.sides.values())
        self._placement = {end: Step(name, end=end) for end, name in self.name.items()}
        self.movement = cache(self._movement)
        # Turning a set into steps is most of the work of listing them, and the same sets recur.
        self.movements = lru_cache(maxsize=1 << 15)(self._movements)

    def mask(self, names: Iterable[str]) -> int:
        return sum(1 << self.index[name] for name in names)

    def names(self, points: int) -> tuple[str, ...]:
        return tuple(self.name[point] for point in indexes(points))

    def ray(self, point: int, direction: int) -> list[int]:
        """The points beyond `point` in one direction, nearest first."""
        found = []
        while (point := point + direction) in self.name:
            found.append(point)
        return found

    def line(self, point: int, axis: int) -> int:
        """The whole line through `point`."""
        return sum(1 << each for each in [point, *self.ray(point, axis), *self.ray(point, -axis)])

    def route(self, source: str, target: str) -> tuple[int, int] | None:
        """The direction and distance between two points, if they share a line."""
        start, end = self.index[source], self.index[target]
        for axis in self.axes:
            for direction in (axis, -axis):
                if end in (ray := self.ray(start, direction)):
                    return direction, ray.index(end) + 1
        return None

    def grow(self, points: int) -> int:
        """These points and their neighbours."""
        diagonal = self.width + 1
        points |= points << 1 | points << diagonal
        return (points | points >> 1 | points >> diagonal) & self.all

    def spread(self, seed: int, within: int) -> int:
        """The points of `within` that are joined to `seed`."""
        diagonal = self.width + 1
        while True:  # `grow` is written out because this is the engine's hottest loop.
            grown = seed | seed << 1 | seed << diagonal
            grown = (grown | grown >> 1 | grown >> diagonal) & within
            if grown == seed:
                return seed
            seed = grown

    def groups(self, points: int) -> list[int]:
        found = []
        while points:
            group = self.spread(points & -points, points)
            found.append(group)
            points ^= group
        return found

    def placements(self, targets: int) -> list[Step]:
        return [step for end, step in self._placement.items() if targets >> end & 1]

    def _movement(self, start: int, end: int) -> Step:
        return Step(f"{self.name[start]}-{self.name[end]}", start, end)

    def _movements(self, start: int, targets: int) -> tuple[Step, ...]:
        return tuple([self.movement(start, end) for end in indexes(targets)])

    def _sides(self) -> dict[str, int]:
        """The six sides, clockwise from the top."""
        lower, upper = self.rows[: self.size], self.rows[self.size - 1 :]
        return {
            "N": self.mask(self.rows[-1]),
            "NE": self.mask(row[-1] for row in upper),
            "SE": self.mask(row[-1] for row in lower),
            "S": self.mask(self.rows[0]),
            "SW": self.mask(row[0] for row in lower),
            "NW": self.mask(row[0] for row in upper),
        }


hexagon = cache(Board)
"""The one shared board with this many points a side."""
