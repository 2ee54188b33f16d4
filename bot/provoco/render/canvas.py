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


class Canvas:
    """Indexes can't be mixed, so whatever is drawn says what it is drawn `on`. A wrong guess
    only tints its outermost pixels."""

    def __init__(self, image: Image.Image) -> None:
        self.image = image

    @staticmethod
    def blank(size: Point) -> "Canvas":
        return Canvas(Image.new("L", size, INDEX["paper"]))

    def copy(self) -> "Canvas":
        return Canvas(self.image.copy())

    def stamp(self, stencil: Stencil, at: Point, colour: str, on: str = "board") -> None:
        self.outlined(stencil, None, at, colour, colour, on)

    def outlined(
        self, outer: Stencil, inner: Stencil | None, at: Point, rim: str, fill: str, on: str
    ) -> None:
        image, mask, (left, top) = _sprite(outer, inner, rim, fill, on)
        self.image.paste(image, (at[0] + left, at[1] + top), mask)

    def cover(self, mask: Image.Image, colour: str, on: str) -> None:
        """Paint through a mask of the whole picture, which is too large to keep."""
        image, touched = _coloured(mask, colour, on)
        self.image.paste(image, mask=touched)

    def fill(self, corners: Sequence[Point], colour: str) -> None:
        """With hard edges."""
        ImageDraw.Draw(self.image).polygon(corners, INDEX[colour])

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
        output = io.BytesIO()
        self.in_theme(theme).save(output, "PNG", compress_level=1)
        return output.getvalue()


def _coloured(mask: Image.Image, colour: str, on: str) -> tuple[Image.Image, Image.Image]:
    """The indexes, and which of them differ from the ground."""
    indexes = shades(on, colour)
    return mask.point(indexes), mask.point([255 * (each != indexes[0]) for each in indexes], "1")


@lru_cache(maxsize=2048)  # about 3 KB each
def _sprite(
    outer: Stencil, inner: Stencil | None, rim: str, fill: str, on: str
) -> tuple[Image.Image, Image.Image, Point]:
    """Indexes and a mask to paste them through, with their corner's offset from the centre."""
    image, mask = _coloured(outer.mask(), rim, on)
    if inner:
        inside, touched = _coloured(inner.mask(), fill, rim)
        corner = (image.width - inside.width) // 2, (image.height - inside.height) // 2
        image.paste(inside, corner, touched)
    box = mask.getbbox() or (0, 0, 1, 1)
    return image.crop(box), mask.crop(box), (box[0] - image.width // 2, box[1] - image.height // 2)
