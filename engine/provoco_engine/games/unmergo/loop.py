"""Sets of points with one bit a point, so that even the largest board's 127 fit a compiled integer.

Copies of a hexagon tile the plane. So its points can be numbered round a loop in which each
direction is always the same distance on, and turning a set round the loop moves all its points.
"""

from functools import cache

from provoco_engine.board import Board, indexes
from provoco_engine.search import bits


class Loop:
    def __init__(self, board: Board) -> None:
        self.length, row = len(board.name), 3 * board.size - 2
        place = {
            board.index[name]: (x + row * y) % self.length
            for name, (x, y) in board.coordinates.items()
        }
        self.bit = [1 << place[point] if point in place else 0 for point in range(256)]
        """By a point's index on the board, and 0 for one that is off it."""
        self.points = [*board.name, *[0] * (128 - self.length)]
        """Those indexes, in order."""
        self.all, self.rim = self.of(board.all), self.of(board.rim)
        # The six directions, going round: east, north-east, north-west, and so on.
        self.offsets = [1, board.width + 1, board.width, -1, -board.width - 1, -board.width]
        self.distances = [each % self.length for each in (1, row + 1, row, -1, -row - 1, -row)]
        self.have_neighbour = [
            sum(1 << place[point] for point in place if point + offset in place)
            for offset in self.offsets
        ]

    def of(self, points: int) -> int:
        """The same points as this set of the board's."""
        found = 0
        for point in indexes(points):
            found |= self.bit[point]
        return found

    def beside(self, points: int, direction: int) -> int:
        """The points whose neighbour in this direction is one of these."""
        distance = self.distances[direction]
        turned = points >> distance | points << self.length - distance
        return turned & self.have_neighbour[direction]

    def grow(self, points: int) -> int:
        """These points and their neighbours."""
        grown = points
        for direction in range(6):
            grown |= self.beside(points, direction)
        return grown

    def first_group(self, points: int) -> int:
        """One of the groups in a set that isn't empty."""
        group = points & -points
        while more := self.grow(group) & points & ~group:
            group |= more
        return group


class Surroundings:
    """What lies round each point. Looking only at neighbours is quicker than finding groups."""

    def __init__(self, loop: Loop) -> None:
        self.loop = loop
        self.pieces = self.touched = self.two_runs = self.links = self.triangles = 0

    def survey(self, pieces: int) -> None:
        """Find the points that have some of these round them, and those that have two runs."""
        near = [0] * 6
        for direction in range(6):
            near[direction] = self.loop.beside(pieces, direction)
        self.pieces, self.touched, self.two_runs = pieces, 0, 0
        for direction in range(6):
            run_begins = near[direction] & ~near[(direction + 5) % 6]
            self.two_runs |= self.touched & run_begins
            self.touched |= run_begins
        self.touched |= near[0]  # A whole ring is a run that begins nowhere.
        across, diagonal, up = pieces & near[0], pieces & near[1], pieces & near[2]
        self.links = bits.count(across) + bits.count(diagonal) + bits.count(up)
        self.triangles = bits.count(diagonal & across) + bits.count(diagonal & up)


loop_of = cache(Loop)
