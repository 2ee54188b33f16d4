"""Draws a scene."""

import math
from collections import defaultdict
from collections.abc import Collection
from dataclasses import replace

from PIL import Image

from provoco.render import stencils
from provoco.render.canvas import Canvas
from provoco.render.ground import FEATURES, OUTSIDE, ground, tints
from provoco.render.header import draw_header, draw_replay_sign, draw_scores, draw_verdict
from provoco.render.layout import DISC, PITCH, bearing, layout_of, midpoint, towards
from provoco.render.scene import Scene
from provoco_engine.moves import marks_of
from provoco_engine.values import Mark, Shape

HALO = DISC + 6  # the outer radius of a mark around a piece
CLEARING = 24  # a path stops this far from a point, to leave room for its name
FEW = 6  # So few options are always marked themselves, however full the board.


def png(scene: Scene) -> bytes:
    return _Painter(scene).paint().png(scene.theme)


def draw(scene: Scene) -> Image.Image:
    return _Painter(scene).paint().in_theme(scene.theme)


def thumbnail(scene: Scene) -> Canvas:
    """With a larger heading, and none of the names that would be too small to read."""
    return _Painter(replace(scene, move=""), small=True).paint()


class _Painter:
    def __init__(self, scene: Scene, small: bool = False) -> None:
        self.scene, self.small = scene, small
        self.pieces = scene.position.pieces
        self.marks: dict[Shape, list[Mark]] = defaultdict(list)
        for mark in scene.all_marks:
            self.marks[mark.shape].append(mark)
        features = tuple(mark for shape in FEATURES for mark in self.marks[shape])
        self.layout = layout_of(scene.position.variant.board, scene.flipped, bool(features), small)
        self.at = self.layout.at
        self.canvas = ground(self.layout, features).copy()
        # The colour that is uppermost at each point so far.
        self.surface = dict.fromkeys(self.at, "board") | tints(features)

    def points(self, shape: Shape) -> list[str]:
        return [point for mark in self.marks[shape] for point in mark.points]

    def paint(self) -> Canvas:
        """From the bottom layer up."""
        draw_header(self.canvas, self.scene, self.layout)
        draw_scores(self.canvas, self.marks[Shape.SCORE], self.layout)
        if self.scene.is_better is not None:
            draw_verdict(self.canvas, self.scene.is_better, self.layout)
        if self.scene.is_replay:
            draw_replay_sign(self.canvas, self.layout)
        for mark in self.marks[Shape.REACHED]:
            self.reached_side(mark.points)
        for mark in self.marks[Shape.GROUP]:
            self.band(mark.points)
        for mark in self.marks[Shape.COUNT]:
            if mark.number > 0:
                self.trail(mark.points[0], mark.points[-1], "option", width=4)
        for mark in self.marks[Shape.TRACK]:
            self.trail(mark.points[0], mark.points[-1], "option")
        for mark in self.marks[Shape.STEP]:
            self.trail(mark.points[0], mark.points[-1], "move")
        for mark in self.marks[Shape.THREAT]:
            self.trail(mark.points[0], mark.points[-1], "refused", width=11)
        on_pieces = self.options()
        for _, points in self.proposed():
            self.trail(points[0], points[-1], "option")
        for point, piece in self.pieces.items():
            self.canvas.piece(piece.side, self.at[point], DISC, self.surface[point])
            self.surface[point] = piece.side
        for mark in self.marks[Shape.BOND]:
            self.join(mark.points, DISC, f"{mark.side}_rim", str(mark.side))
        for point in on_pieces:  # Over any bond, which would hide half of it.
            # A pale gap keeps a black piece apart from its hexagon without colour.
            self.hexagon(point, HALO + 6, stencils.disc(DISC + 2))
            self.canvas.piece(self.pieces[point].side, self.at[point], DISC, "option")
        for point in self.points(Shape.NAMED):
            self.canvas.stamp(stencils.ring(HALO + 2, 6, 0), self.at[point], "option")
        for mark in self.marks[Shape.STEP]:
            self.step(mark.points[0], mark.points[-1])
        for mark in self.marks[Shape.THREAT]:
            self.canvas.stamp(stencils.ring(HALO + 7, 4, 0), self.at[mark.points[-1]], "refused")
            self.canvas.stamp(stencils.ring(HALO - 1, 6, 0), self.at[mark.points[-1]], "refused")
        self.chosen_and_refused()
        for mark in self.marks[Shape.WAY]:
            self.arrowhead(*mark.points)
        for _, points in self.proposed():
            self.step(points[0], points[-1], "option")
        self.names()
        self.letters()
        for mark in self.marks[Shape.COUNT]:
            self.count(mark)
        return self.canvas

    def join(self, points: Collection[str], radius: int, rim: str, fill: str) -> None:
        """Make one shape of the discs on these points."""
        for link in self.layout.links(points):
            one, other = self.at[link[0]], self.at[link[1]]
            across, down = other[0] - one[0], other[1] - one[1]
            outer, inner = (stencils.neck(across, down, radius, inset) for inset in (0, 2))
            self.canvas.outlined(outer, inner, midpoint(one, other), rim, fill, "board")
        for triangle in self.layout.triangles(points):
            self.canvas.fill([self.at[point] for point in triangle], fill)

    def band(self, points: tuple[str, ...]) -> None:
        radius = HALO + 5
        outer, inner = stencils.disc(radius), stencils.disc(radius - 2)
        for point in points:
            self.canvas.outlined(outer, inner, self.at[point], "ink", "band", "board")
            self.surface[point] = "band"
        self.join(points, radius, "ink", "band")

    def reached_side(self, points: tuple[str, ...]) -> None:
        ends = self.layout.beyond(points, OUTSIDE - 1)
        self.canvas.stroke(*ends, 20, "ink")
        self.canvas.stroke(*ends, 16, "band", "ink")

    def trail(self, source: str, target: str, colour: str, width: int = 7) -> None:
        """The path of a movement, broken at each point so that no name is crossed out."""
        start, end = self.at[source], self.at[target]
        for hop in range(round(math.dist(start, end) / PITCH)):
            near, far = hop * PITCH + CLEARING, (hop + 1) * PITCH - CLEARING
            self.canvas.stroke(towards(start, end, near), towards(start, end, far), width, colour)

    def options(self) -> list[str]:
        """A hexagon on each option, or if most empty points are options, a cross on the rest.

        Gives those that are on pieces, which are left for later.
        """
        options, chosen = self.points(Shape.OPTION), self.points(Shape.CHOSEN)
        empty = self.at.keys() - self.pieces.keys()
        if not chosen and len(empty.intersection(options)) > max(len(empty) / 2, FEW):
            for point in empty.difference(options):
                self.canvas.stamp(stencils.cross(29, 8, 15), self.at[point], "refused")
            options = [point for point in options if point not in empty]
        for source in chosen:
            for point in options:
                self.trail(source, point, "option")
        for point in (each for each in options if each in empty):
            self.hexagon(point, 31)
            self.surface[point] = "option"
        return [point for point in options if point not in empty]

    def hexagon(self, point: str, radius: int, gap: stencils.Stencil | None = None) -> None:
        figure = stencils.figure(stencils.HEXAGON, radius, 0)
        self.canvas.outlined(figure, gap, self.at[point], "option", "on_option", "board")

    def encircle(self, point: str, colour: str) -> None:
        outer, inner = stencils.disc(HALO), stencils.disc(DISC - 1)
        self.canvas.outlined(outer, inner, self.at[point], colour, self.surface[point], "board")

    def step(self, source: str, target: str, colour: str = "move") -> None:
        """A ring where a piece arrived, and if it moved, an arrow from a broken ring."""
        start, end = self.at[source], self.at[target]
        self.encircle(target, colour)
        if source != target:
            radius = HALO - 1 if source in self.pieces else CLEARING + 2
            self.canvas.stamp(stencils.ring(radius, 5, 10), start, colour)
            heading = bearing(start, end)
            outer, inner = (stencils.figure(stencils.ARROWHEAD, size, heading) for size in (20, 16))
            tip = towards(end, start, HALO + 1)
            self.canvas.outlined(outer, inner, tip, "board", colour, "lattice")

    def arrowhead(self, source: str, target: str) -> None:
        """On a piece's rim, since whole arrows for every move can't be read on a phone."""
        start, end = self.at[source], self.at[target]
        heading = bearing(start, end)
        outer, inner = (stencils.figure(stencils.TRIANGLE, size, heading) for size in (15, 11))
        self.canvas.outlined(
            outer, inner, towards(start, end, DISC - 3), "on_option", "option", "board"
        )

    def chosen_and_refused(self) -> None:
        for point in self.points(Shape.CHOSEN):
            self.canvas.stamp(stencils.ring(HALO + 7, 4, 0), self.at[point], "option")
            self.encircle(point, "option")
        for point in self.points(Shape.REFUSED):
            outer, inner = stencils.cross(HALO + 6, 14, 19), stencils.cross(HALO + 4, 9, 21)
            self.canvas.outlined(outer, inner, self.at[point], "board", "refused", "lattice")

    def names(self) -> None:
        """Quiet, unless the point may be chosen. A height or a group's size goes above."""
        loud = {*self.points(Shape.OPTION), *self.points(Shape.CHOSEN)}
        loud |= {mark.points[0] for mark in self.marks[Shape.WAY]}
        numbers = {point: piece.height for point, piece in self.pieces.items() if piece.height > 1}
        numbers |= {mark.points[0]: mark.number for mark in self.marks[Shape.NUMBER]}
        # A larger board is shown no wider, so its names fill more of their points.
        full_size = 27 if len(self.at) < 100 else 32
        for point, (x, y) in self.at.items():
            on, piece = self.surface[point], self.pieces.get(point)
            if self.small:
                if piece and point in numbers:
                    number = stencils.text(str(numbers[point]), 48, True)
                    self.canvas.stamp(number, (x, y), piece.side.other, on)
                continue
            size = full_size - 3 * (len(point) - 2)
            colour = "on_option" if on == "option" else "ink"
            if piece:
                colour = piece.side.other if point in loud else f"{piece.side}_name"
            if piece and point in numbers:
                number = stencils.text(str(numbers[point]), 36 if numbers[point] < 10 else 31, True)
                self.canvas.stamp(number, (x, y - 10), piece.side.other, on)
                size, y = 23 - 4 * (len(point) - 2), y + 14
            self.canvas.stamp(stencils.text(point, size, point in loud), (x, y), colour, on)

    def proposed(self) -> list[tuple[str, tuple[str, ...]]]:
        """The points of each step of each proposal, with its letter."""
        proposals = self.scene.proposals
        return [(letter, mark.points) for letter, move in proposals for mark in marks_of(move)]

    def letters(self) -> None:
        """At both ends of each step. Those that share a point stand side by side above it."""
        at_point: dict[str, dict[str, None]] = defaultdict(dict)
        for letter, points in self.proposed():
            for point in points:
                at_point[point][letter] = None
        outer, inner = stencils.tag(16, 16, 7), stencils.tag(14, 14, 5)
        for point, letters in at_point.items():
            x, y = self.at[point]
            for place, letter in enumerate(letters):
                at = x + 15 * (2 * place + 1 - len(letters)), y - DISC + 2
                self.canvas.outlined(outer, inner, at, "on_option", "option", "board")
                self.canvas.stamp(stencils.text(letter, 27, True), at, "on_option", "option")

    def count(self, mark: Mark) -> None:
        """A tag that points along its line from just past the end, loud if the line can be used."""
        last, before = self.at[mark.points[-1]], self.at[mark.points[-2]]
        at, usable = towards(last, before, -60), mark.number > 0
        fill, ink = ("option", "on_option") if usable else ("board", "ink")
        pointer = stencils.figure(stencils.POINTER, 42, bearing(at, last))
        self.canvas.stamp(pointer, at, fill if usable else ink)
        outer, inner = stencils.tag(19, 17, 7), stencils.tag(17, 15, 5)
        self.canvas.outlined(outer, inner, at, fill if usable else ink, fill, "board")
        number = stencils.text(str(mark.number).replace("-", "−"), 29 if usable else 23, usable)
        self.canvas.stamp(number, at, ink, fill)
