"""Shapes with smooth edges. Pillow does not smooth them, so they are drawn large and shrunk."""

import io
import math
from collections.abc import Callable, Hashable, Sequence
from functools import lru_cache
from typing import NamedTuple, TypeVarTuple

from PIL import Image, ImageChops, ImageDraw, ImageFont

import provoco_assets
from provoco.render.layout import PITCH, Point

SCALE = 4
FILLET = 20  # the radius of the curve from a disc into its neck
Arguments = TypeVarTuple("Arguments")


class Stencil(NamedTuple):
    """A recipe for a mask, which unlike the mask itself can be a cache's key."""

    draw: Callable[..., Image.Image]
    arguments: tuple[Hashable, ...]

    def mask(self) -> Image.Image:
        return self.draw(*self.arguments)


def stencil(draw: Callable[[*Arguments], Image.Image]) -> Callable[[*Arguments], Stencil]:
    return lambda *arguments: Stencil(draw, arguments)


def _blank(half_width: int, half_height: int) -> tuple[Image.Image, ImageDraw.ImageDraw]:
    image = Image.new("L", (2 * half_width * SCALE, 2 * half_height * SCALE))
    return image, ImageDraw.Draw(image)


def disc(radius: int) -> Stencil:
    return ring(radius, radius, 0)


@stencil
def ring(radius: int, width: int, dashes: int) -> Image.Image:
    image, draw = _blank(radius, radius)
    box = (0, 0, image.width - 1, image.height - 1)
    draw.ellipse(box, outline=255, width=width * SCALE)
    for dash in range(dashes):
        draw.pieslice(box, 360 * dash / dashes, 360 * (dash + 0.35) / dashes, fill=0)
    return image.reduce(SCALE)


@stencil
def neck(across: int, down: int, radius: int, inset: int) -> Image.Image:
    """What joins the discs on two neighbouring points. Only its two curves are smooth, since
    its other edges lie inside the discs and must leave no seam."""
    half = PITCH // 2
    reach = math.sqrt((radius + FILLET) ** 2 - half**2) / PITCH
    ends = [(sign * across / 2, sign * down / 2) for sign in (1, -1)]
    fillets = [(-sign * down * reach, sign * across * reach) for sign in (1, -1)]
    size = PITCH - 20
    rhombus = Image.new("L", (2 * size, 2 * size))
    corners = [ends[0], fillets[0], ends[1], fillets[1]]
    ImageDraw.Draw(rhombus).polygon([(size + x, size + y) for x, y in corners], 255)
    curves, draw = _blank(size, size)
    for x, y in fillets:
        draw.circle(((size + x) * SCALE, (size + y) * SCALE), (FILLET + inset) * SCALE, fill=255)
    return ImageChops.subtract(rhombus, curves.reduce(SCALE))


@stencil
def tag(half_width: int, half_height: int, corner: int) -> Image.Image:
    image, draw = _blank(half_width, half_height)
    draw.rounded_rectangle((0, 0, image.width - 1, image.height - 1), corner * SCALE, fill=255)
    return image.reduce(SCALE)


@stencil
def cross(radius: int, width: int, gap: int) -> Image.Image:
    """An X whose middle is left open for a point's name."""
    image, draw = _blank(radius, radius)
    near, far = image.width * 0.15, image.width * 0.85
    draw.line((near, near, far, far), 255, width * SCALE)
    draw.line((near, far, far, near), 255, width * SCALE)
    draw.circle((radius * SCALE, radius * SCALE), gap * SCALE, fill=0)
    return image.reduce(SCALE)


# Outlines for `figure`, within a circle of radius 1. The arrowhead's notch shows which is its tip.
HEXAGON = tuple((math.sin(n * math.pi / 3), math.cos(n * math.pi / 3)) for n in range(6))
TRIANGLE = ((0.9, 0), (-0.6, 0.8), (-0.6, -0.8))
ARROWHEAD = ((1, 0), (-0.68, -0.73), (-0.34, 0), (-0.68, 0.73))
CROWN = ((-0.7, 0.7), (-0.9, -0.5), (-0.4, 0), (0, -0.8), (0.4, 0), (0.9, -0.5), (0.7, 0.7))


@stencil
def figure(outline: tuple[tuple[float, float], ...], radius: int, degrees: int) -> Image.Image:
    image, draw = _blank(radius, radius)
    draw.polygon([((x + 1) * radius * SCALE, (y + 1) * radius * SCALE) for x, y in outline], 255)
    return image.rotate(-degrees).reduce(SCALE)


@stencil
def line(across: int, down: int, width: int) -> Image.Image:
    """With round ends."""
    image, draw = _blank((abs(across) + width) // 2 + 1, (abs(down) + width) // 2 + 1)
    ends = [
        ((image.width + sign * across * SCALE) / 2, (image.height + sign * down * SCALE) / 2)
        for sign in (-1, 1)
    ]
    draw.line(ends, 255, width * SCALE)
    for end in ends:
        draw.circle(end, width * SCALE / 2, fill=255)
    return image.reduce(SCALE)


def path(size: Point, points: Sequence[Point], width: int, filled: bool = False) -> Image.Image:
    """The mask of a line across a whole picture. It is enlarged less, to spare memory."""
    image = Image.new("L", (2 * size[0], 2 * size[1]))
    draw, large = ImageDraw.Draw(image), [(2 * x, 2 * y) for x, y in points]
    draw.line([*large, large[0]] if filled else large, 255, 2 * width)
    for point in large:
        draw.circle(point, width - 1, fill=255)
    if filled:
        draw.polygon(large, 255)
    return image.reduce(2)


@stencil
def text(words: str, size: int, loud: bool) -> Image.Image:
    """Centred on the height of its digits, so that every name sits level."""
    font = _font(loud).font_variant(size=size * SCALE)
    image, draw = _blank(math.ceil(font.getlength(words) / SCALE / 2) + 2, size * 2 // 3)
    baseline = (image.width / 2, image.height / 2 + size * SCALE * 0.33)
    draw.text(baseline, words, 255, font, anchor="ms")
    return image.reduce(SCALE)


@lru_cache(maxsize=1024)
def advance(letter: str, size: int) -> float:
    """How much of a line a loud letter takes."""
    font = _font(True)
    return font.getlength(letter) * size / font.size


@lru_cache(maxsize=2)
def _font(loud: bool) -> ImageFont.FreeTypeFont:
    file = io.BytesIO(provoco_assets.font("ExtraBold" if loud else "Medium"))
    return ImageFont.truetype(file, 100, layout_engine=ImageFont.Layout.BASIC)
