"""Draws a scene."""

import io
import math
from functools import lru_cache

from PIL import Image

from provoco.render import stencils
from provoco.render.ground import CLEARING, OUTSIDE, ground, name_stencil
from provoco.render.layout import DISC, HEADER, PITCH, Point, layout_of, towards
from provoco.render.scene import Scene
from provoco.render.stencils import stamp, stroke
from provoco.render.themes import THEMES, Theme, palette
from provoco_engine import Side
from provoco_engine.text import Words
from provoco_engine.values import Mark, Shape

HALO = DISC + 6  # the outer radius of a mark around a piece


def png(scene: Scene) -> bytes:
    return encode(draw(scene), THEMES[scene.theme])


def encode(canvas: Image.Image, theme: Theme) -> bytes:
    output = io.BytesIO()
    indexed(canvas, theme).save(output, "PNG", compress_level=1)
    return output.getvalue()


def indexed(canvas: Image.Image, theme: Theme) -> Image.Image:
    return canvas.quantize(palette=palette(theme), dither=Image.Dither.NONE)


def draw(scene: Scene) -> Image.Image:
    return _Painter(scene).paint()


@lru_cache(maxsize=512)
def _piece(theme: Theme, side: Side, point: str) -> Image.Image:
    """A disc with its point's name, to be pasted through `stencils.disc(DISC)`."""
    image = Image.new("RGB", (2 * DISC, 2 * DISC), theme.rim(side))
    stamp(image, stencils.disc(DISC - 2), (DISC, DISC), theme.fill(side))
    stamp(image, name_stencil(point), (DISC, DISC), theme.fill(side.other))
    return image


class _Painter:
    def __init__(self, scene: Scene) -> None:
        self.scene = scene
        self.theme = THEMES[scene.theme]
        self.pieces = scene.position.pieces
        self.marks = scene.all_marks
        features = tuple(self.shaped(Shape.GOAL, Shape.EDGE))
        margin = OUTSIDE + 20 if features else HALO + 12
        self.layout = layout_of(scene.position.variant.game.board, scene.flipped, margin)
        self.canvas = ground(self.layout, self.theme, features).copy()

    def shaped(self, *shapes: Shape) -> list[Mark]:
        return [mark for mark in self.marks if mark.shape in shapes]

    def points(self, shape: Shape) -> list[str]:
        return [point for mark in self.shaped(shape) for point in mark.points]

    def paint(self) -> Image.Image:
        """From the bottom layer up."""
        self.header()
        for mark in self.shaped(Shape.GROUP):
            self.band(mark.points)
        for mark in self.shaped(Shape.STEP):
            if len(mark.points) == 2:
                self.trail(*mark.points)
        for point, piece in self.pieces.items():
            x, y = self.layout.at[point]
            image = _piece(self.theme, piece.side, point)
            self.canvas.paste(image, (x - DISC, y - DISC), stencils.disc(DISC))
        for mark in self.shaped(Shape.STEP):
            self.step(mark.points)
        self.choices()
        for point, piece in self.pieces.items():
            if piece.height > 1:
                self.badge(point, str(piece.height), self.theme.fill(piece.side), piece.side.other)
        return self.canvas

    def stamp(self, stencil: Image.Image, at: str | Point, colour: str) -> None:
        stamp(self.canvas, stencil, self.layout.at[at] if isinstance(at, str) else at, colour)

    def header(self) -> None:
        self.legend(*self.scene.heading, left=18)
        left = self.canvas.width
        for mark in reversed(self.shaped(Shape.SCORE)):
            left -= stencils.text(str(mark.text), 27).width + 52
            self.legend(mark.side, mark.text, left)

    def legend(self, side: Side | None, words: Words, left: int) -> None:
        middle = HEADER // 2 + 1
        if side:
            self.stamp(stencils.disc(14), (left + 14, middle), self.theme.rim(side))
            self.stamp(stencils.disc(12), (left + 14, middle), self.theme.fill(side))
            left += 35
        text = stencils.text(str(words), 27)
        self.stamp(text, (left + text.width // 2, middle), self.theme.ink)

    def band(self, points: tuple[str, ...]) -> None:
        """One outlined cloud under points that belong together. Neighbours' discs overlap."""
        for point in points:
            self.stamp(stencils.ring(HALO + 5, 5), point, self.theme.ink)
        for point in points:
            self.stamp(stencils.disc(HALO + 2), point, self.theme.band)
            if point not in self.pieces:
                self.stamp(name_stencil(point), point, self.theme.ink)

    def trail(self, source: str, target: str) -> None:
        """The path of a movement, broken at each point so that no name is crossed out."""
        start, end = self.layout.at[source], self.layout.at[target]
        for hop in range(round(math.dist(start, end) / PITCH)):
            near, far = hop * PITCH + CLEARING + 2, (hop + 1) * PITCH - CLEARING - 2
            ends = towards(start, end, near), towards(start, end, far)
            stroke(self.canvas, *ends, 7, self.theme.move)

    def step(self, points: tuple[str, ...]) -> None:
        """A ring where a piece arrived, with an arrow from where it was or a plus if it is new."""
        target, colour = points[-1], self.theme.move
        self.stamp(stencils.ring(HALO, 6), target, colour)
        if len(points) == 1:
            self.badge(target, "+", colour, Side.WHITE)
            return
        source = points[0]
        self.stamp(stencils.ring(HALO if source in self.pieces else 26, 5, 10), source, colour)
        start, end = self.layout.at[source], self.layout.at[target]
        heading = round(math.degrees(math.atan2(end[1] - start[1], end[0] - start[0])) / 5) * 5
        tip = towards(end, start, HALO)
        self.stamp(stencils.arrowhead(heading, 21), tip, self.theme.paper)
        stroke(self.canvas, tip, towards(end, start, PITCH - CLEARING - 2), 7, colour)
        self.stamp(stencils.arrowhead(heading, 17), tip, colour)

    def choices(self) -> None:
        for point in self.points(Shape.OPTION):
            radius = DISC + 3 if point in self.pieces else 26
            self.stamp(stencils.frame(radius, 4), point, self.theme.option)
        for point in self.points(Shape.CHOSEN):
            self.stamp(stencils.ring(HALO + 6, 4), point, self.theme.option)
            self.stamp(stencils.ring(HALO - 1, 5), point, self.theme.option)
        for point in self.points(Shape.REFUSED):
            self.stamp(stencils.cross(HALO + 10, 14, 17), point, self.theme.paper)
            self.stamp(stencils.cross(HALO + 8, 9, 19), point, self.theme.refused)

    def badge(self, point: str, text: str, fill: str, ink: Side) -> None:
        """A small disc at a piece's shoulder, where the gap between pieces is widest."""
        x, y = self.layout.at[point]
        at = (x + 29, y - 20)
        self.stamp(stencils.disc(18), at, self.theme.fill(ink))
        self.stamp(stencils.disc(16), at, fill)
        self.stamp(stencils.text(text, 27 if len(text) == 1 else 22), at, self.theme.fill(ink))
