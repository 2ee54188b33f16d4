"""Smooth-edged masks, each drawn once and then stamped in any colour.

Pillow does not smooth shapes, so they are drawn large and shrunk. Doing that to the whole picture
would cost ten times as much as stamping.
"""

import math
from functools import lru_cache

from PIL import Image, ImageDraw, ImageFont

from provoco.render.layout import Point, midpoint

SCALE = 4
kept = lru_cache(maxsize=1024)


def stamp(canvas: Image.Image, stencil: Image.Image, centre: Point, colour: str) -> None:
    corner = (centre[0] - stencil.width // 2, centre[1] - stencil.height // 2)
    canvas.paste(colour, (*corner, corner[0] + stencil.width, corner[1] + stencil.height), stencil)


def stroke(canvas: Image.Image, start: Point, end: Point, width: int, colour: str) -> None:
    """A line with round ends."""
    stamp(canvas, _line(end[0] - start[0], end[1] - start[1], width), midpoint(start, end), colour)


def _blank(half_width: int, half_height: int) -> tuple[Image.Image, ImageDraw.ImageDraw]:
    image = Image.new("L", (2 * half_width * SCALE, 2 * half_height * SCALE))
    return image, ImageDraw.Draw(image)


@kept
def disc(radius: int) -> Image.Image:
    return ring(radius, radius)


@kept
def ring(radius: int, width: int, dashes: int = 0) -> Image.Image:
    image, draw = _blank(radius, radius)
    box = (0, 0, image.width - 1, image.height - 1)
    draw.ellipse(box, outline=255, width=width * SCALE)
    for dash in range(dashes):
        draw.pieslice(box, 360 * dash / dashes, 360 * (dash + 0.35) / dashes, fill=0)
    return image.reduce(SCALE)


@kept
def frame(radius: int, width: int) -> Image.Image:
    """A square with rounded corners."""
    image, draw = _blank(radius, radius)
    box = (0, 0, image.width - 1, image.height - 1)
    draw.rounded_rectangle(box, radius * SCALE // 3, outline=255, width=width * SCALE)
    return image.reduce(SCALE)


@kept
def cross(radius: int, width: int, gap: int) -> Image.Image:
    """An X whose middle is left open for a point's name."""
    image, draw = _blank(radius, radius)
    draw.line((0, 0, image.width, image.height), 255, width * SCALE)
    draw.line((0, image.height, image.width, 0), 255, width * SCALE)
    draw.circle((radius * SCALE, radius * SCALE), gap * SCALE, fill=0)
    return Image.composite(image.reduce(SCALE), Image.new("L", disc(radius).size), disc(radius))


@kept
def arrowhead(degrees: int, radius: int) -> Image.Image:
    image, draw = _blank(radius, radius)
    # The notch tells the tip from the other two corners.
    corners = [(1, 0.5), (0.16, 0.13), (0.33, 0.5), (0.16, 0.87)]
    draw.polygon([(x * image.width, y * image.height) for x, y in corners], 255)
    return image.rotate(-degrees).reduce(SCALE)


@kept
def text(words: str, size: int, degrees: int = 0) -> Image.Image:
    """Words, centred on the height of their digits so that every name sits level."""
    font = ImageFont.load_default(size * SCALE)
    half_width = math.ceil(font.getlength(words) / SCALE / 2) + 2
    image, draw = _blank(half_width, size * 2 // 3)
    baseline = (image.width / 2, image.height / 2 + size * SCALE * 0.34)
    draw.text(baseline, words, 255, font, anchor="ms", stroke_width=size // 16)
    return image.rotate(degrees, expand=True).reduce(SCALE)


@kept
def _line(across: int, down: int, width: int) -> Image.Image:
    image, draw = _blank((abs(across) + width) // 2 + 1, (abs(down) + width) // 2 + 1)
    ends = [
        ((image.width + sign * across * SCALE) / 2, (image.height + sign * down * SCALE) / 2)
        for sign in (-1, 1)
    ]
    draw.line(ends, 255, width * SCALE)
    for end in ends:
        draw.circle(end, width * SCALE / 2, fill=255)
    return image.reduce(SCALE)
