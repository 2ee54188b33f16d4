"""An image in palette indexes, and the few ways of drawing on it."""

import io
from collections.abc import Sequence
from functools import lru_cache

from PIL import Image, ImageDraw

from provoco.render import stencils
from provoco.render.layout import Point, midpoint
from provoco.render.stencils import Stencil
from provoco.render.themes import INDEX, palette, shades
from provoco_engine import Side

COMPRESSION = 6  # On a home's link, bytes are the limit. Higher levels save few more.


class Canvas:
    """Indexes can't be mixed, so whatever is drawn says what it is drawn `on`. A wrong guess
    only tints its outermost pixels."""

    def __init__(self, image: Image.Image, shrink: int) -> None:
        self.image, self._shrink, self._zoom = image, shrink, stencils.SCALE / shrink

    @staticmethod
    def blank(size: Point, shrink: int = stencils.SCALE) -> "Canvas":
        """Everything is measured in units, and a unit is `stencils.SCALE / shrink` pixels."""
        width, height = (side * stencils.SCALE // shrink for side in size)
        return Canvas(Image.new("L", (width, height), INDEX["paper"]), shrink)

    def copy(self) -> "Canvas":
        return Canvas(self.image.copy(), self._shrink)

    def pixel(self, at: Point) -> Point:
        return _pixel(at, self._zoom)

    def stamp(self, stencil: Stencil, at: Point, colour: str, on: str = "board") -> None:
        self.outlined(stencil, None, at, colour, colour, on)

    def outlined(
        self, outer: Stencil, inner: Stencil | None, at: Point, rim: str, fill: str, on: str
    ) -> None:
        sprite, mask, (left, top) = _sprite(outer, inner, rim, fill, on, self._shrink)
        x, y = _pixel(at, self._zoom)
        self.image.paste(sprite, (x + left, y + top), mask)

    def path(
        self, points: Sequence[Point], width: int, colour: str, on: str, filled: bool = False
    ) -> None:
        """A line across the whole picture, whose mask is too large to keep."""
        pixels = [self.pixel(point) for point in points]
        mask = stencils.path(self.image.size, pixels, round(width * self._zoom), filled)
        image, touched = _coloured(mask, colour, on)
        self.image.paste(image, mask=touched)

    def fill(self, corners: Sequence[Point], colour: str) -> None:
        """With hard edges."""
        ImageDraw.Draw(self.image).polygon([self.pixel(at) for at in corners], INDEX[colour])

    def stroke(self, start: Point, end: Point, width: int, colour: str, on: str = "board") -> None:
        line = stencils.line(end[0] - start[0], end[1] - start[1], width)
        self.stamp(line, midpoint(start, end), colour, on)

    def piece(self, side: Side, at: Point, radius: int, on: str = "board") -> None:
        outer, inner = stencils.disc(radius), stencils.disc(radius - 2)
        self.outlined(outer, inner, at, f"{side}_rim", side, on)

    def token(self, side: Side, at: Point, radius: int) -> None:
        """A piece off the board. It stands on a little board, or Black's would be lost."""
        self.stamp(stencils.tag(radius, radius, radius // 3), at, "board", "paper")
        self.piece(side, at, radius * 5 // 6)

    def write(self, words: str, at: Point, size: int, share_to_the_left: float = 0) -> None:
        """On the paper. Letter by letter, because letters recur and headings don't."""
        widths = [stencils.advance(letter, size) for letter in words]
        left = at[0] - sum(widths) * share_to_the_left
        for letter, width in zip(words, widths, strict=True):
            centre = round(left + width / 2), at[1]
            self.stamp(stencils.text(letter, size, True), centre, "text", "paper")
            left += width

    def in_theme(self, theme: str) -> Image.Image:
        """The finished picture. Nothing more may be drawn."""
        self.image.putpalette(palette(theme))
        return self.image

    def png(self, theme: str) -> bytes:
        file = io.BytesIO()
        self.in_theme(theme).save(file, "PNG", compress_level=COMPRESSION)
        return file.getvalue()


@lru_cache(maxsize=4096)
def _pixel(at: Point, zoom: float) -> Point:
    return round(at[0] * zoom), round(at[1] * zoom)


def _coloured(mask: Image.Image, colour: str, on: str) -> tuple[Image.Image, Image.Image]:
    """The indexes, and which of them differ from the ground."""
    indexes = shades(on, colour)
    return mask.point(indexes), mask.point([255 * (each != indexes[0]) for each in indexes], "1")


@lru_cache(maxsize=2048)  # about 3 KB each
def _sprite(
    outer: Stencil, inner: Stencil | None, rim: str, fill: str, on: str, shrink: int
) -> tuple[Image.Image, Image.Image, Point]:
    """Its indexes and its mask, with their corner as seen from the centre."""
    image, mask = _coloured(outer.mask(shrink), rim, on)
    if inner:
        inside, touched = _coloured(inner.mask(shrink), fill, rim)
        corner = (image.width - inside.width) // 2, (image.height - inside.height) // 2
        image.paste(inside, corner, touched)
    box = mask.getbbox() or (0, 0, 1, 1)
    x, y = image.width // 2, image.height // 2
    return image.crop(box), mask.crop(box), (box[0] - x, box[1] - y)
