"""Shapes with smooth edges. Pillow does not smooth them, so they are drawn large and shrunk."""

import io
import math
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import TypeVarTuple, cast

from PIL import Image, ImageChops, ImageDraw, ImageFont, ImageOps

import provoco_assets
from provoco.render.layout import PITCH, Point

SCALE = 4  # a large drawing has this many dots to a unit
FILLET = 20  # the radius of the curve from a disc into its neck
Arguments = TypeVarTuple("Arguments")


@dataclass(frozen=True, eq=False)
class Stencil:
    """A recipe for a mask. Each is made once, and so is a quick key for a cache."""

    draw: Callable[..., Image.Image]
    arguments: tuple[Hashable, ...]

    clip: tuple[tuple[float, float], ...] = ()
    """A hard-edged outline round the centre, outside which nothing is drawn."""

    def mask(self, shrink: int) -> Image.Image:
        """With `shrink` dots to a pixel. Its sides are even, so that all masks share a centre."""
        large = self.draw(*self.arguments)
        across, down = (-side % (2 * shrink) // 2 for side in large.size)
        mask = ImageOps.expand(large, (across, down)).reduce(shrink)
        if not self.clip:
            return mask
        inside, zoom = Image.new("L", mask.size), SCALE / shrink
        corners = [(mask.width / 2 + x * zoom, mask.height / 2 + y * zoom) for x, y in self.clip]
        ImageDraw.Draw(inside).polygon(corners, 255)
        return ImageChops.darker(mask, inside)


def stencil(draw: Callable[[*Arguments], Image.Image]) -> Callable[[*Arguments], Stencil]:
    kept = lru_cache(maxsize=1024)(lambda *arguments: Stencil(draw, arguments))
    return cast("Callable[[*Arguments], Stencil]", kept)


def _blank(half_width: int, half_height: int) -> tuple[Image.Image, ImageDraw.ImageDraw]:
    image = Image.new("L", (2 * half_width * SCALE, 2 * half_height * SCALE))
    return image, ImageDraw.Draw(image)


@cache
def disc(radius: int) -> Stencil:
    return ring(radius, radius, 0)


@stencil
def ring(radius: int, width: int, dashes: int) -> Image.Image:
    image, draw = _blank(radius, radius)
    box = (0, 0, image.width - 1, image.height - 1)
    draw.ellipse(box, outline=255, width=width * SCALE)
    for dash in range(dashes):
        draw.pieslice(box, 360 * dash / dashes, 360 * (dash + 0.35) / dashes, fill=0)
    return image


@lru_cache(maxsize=128)
def neck(across: int, down: int, radius: int, inset: int) -> Stencil:
    """What joins the discs on two neighbouring points. Only its two curves are smooth, since
    its other edges lie inside the discs and must leave no seam."""
    half = PITCH // 2
    reach = math.sqrt((radius + FILLET) ** 2 - half**2) / PITCH
    ends = [(sign * across / 2, sign * down / 2) for sign in (1, -1)]
    fillets = tuple((-sign * down * reach, sign * across * reach) for sign in (1, -1))
    rhombus = ends[0], fillets[0], ends[1], fillets[1]
    return Stencil(_all_but_discs, (fillets, FILLET + inset), rhombus)


def _all_but_discs(centres: Sequence[tuple[float, float]], radius: int) -> Image.Image:
    half = PITCH * 2 // 3
    image, draw = _blank(half, half)
    for x, y in centres:
        draw.circle(((half + x) * SCALE, (half + y) * SCALE), radius * SCALE, fill=255)
    return ImageChops.invert(image)


@stencil
def tag(half_width: int, half_height: int, corner: int) -> Image.Image:
    image, draw = _blank(half_width, half_height)
    draw.rounded_rectangle((0, 0, image.width - 1, image.height - 1), corner * SCALE, fill=255)
    return image


@stencil
def cross(radius: int, width: int, gap: int) -> Image.Image:
    """An X whose middle is left open for a point's name."""
    image, draw = _blank(radius, radius)
    near, far = image.width * 0.15, image.width * 0.85
    draw.line((near, near, far, far), 255, width * SCALE)
    draw.line((near, far, far, near), 255, width * SCALE)
    draw.circle((radius * SCALE, radius * SCALE), gap * SCALE, fill=0)
    return image


# Outlines for `figure`, within a circle of radius 1. The arrowhead's notch shows which is its tip.
HEXAGON = tuple((math.sin(n * math.pi / 3), math.cos(n * math.pi / 3)) for n in range(6))
ARROWHEAD = ((1, 0), (-0.68, -0.73), (-0.34, 0), (-0.68, 0.73))
TRIANGLE = ((1, 0), (-0.5, -0.86), (-0.5, 0.86))
POINTER = ((1, 0), (0, -0.36), (0, 0.36))
CROWN = ((-0.7, 0.7), (-0.9, -0.5), (-0.4, 0), (0, -0.8), (0.4, 0), (0.9, -0.5), (0.7, 0.7))


@stencil
def figure(outline: tuple[tuple[float, float], ...], radius: int, degrees: int) -> Image.Image:
    image, draw = _blank(radius, radius)
    draw.polygon([((x + 1) * radius * SCALE, (y + 1) * radius * SCALE) for x, y in outline], 255)
    return image.rotate(-degrees)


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
    return image


def path(size: Point, points: Sequence[Point], width: int, filled: bool = False) -> Image.Image:
    """The mask of a line across a whole picture, in pixels. Enlarged less, to spare memory."""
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
    return image


@lru_cache(maxsize=1024)
def advance(letter: str, size: int) -> float:
    """How much of a line a loud letter takes."""
    font = _font(True)
    return font.getlength(letter) * size / font.size


@lru_cache(maxsize=2)
def _font(loud: bool) -> ImageFont.FreeTypeFont:
    file = io.BytesIO(provoco_assets.font("ExtraBold" if loud else "Medium"))
    return ImageFont.truetype(file, 100, layout_engine=ImageFont.Layout.BASIC)
