"""The empty board: the lattice, the names of its points, its goals and its sides."""

import math
from functools import lru_cache

from PIL import Image

from provoco.render import stencils
from provoco.render.layout import DISC, HEADER, Layout, midpoint, towards
from provoco.render.stencils import stamp, stroke
from provoco.render.themes import Theme
from provoco_engine.values import Mark, Shape

CLEARING = 22  # the lattice stops this far from a point, to leave room for its name
OUTSIDE = DISC + 17  # how far from the outermost points goals and sides are labelled


def name_stencil(point: str) -> Image.Image:
    return stencils.text(point, 27 if len(point) == 2 else 24)


@lru_cache(maxsize=12)
def ground(layout: Layout, theme: Theme, features: tuple[Mark, ...]) -> Image.Image:
    """Shared between pictures, so draw on a copy."""
    canvas = Image.new("RGB", layout.size, theme.paper)
    stroke(canvas, (16, HEADER), (layout.size[0] - 16, HEADER), 2, theme.lattice)
    for one, other in layout.links(tuple(layout.at)):
        start, end = towards(one, other, CLEARING), towards(other, one, CLEARING)
        stroke(canvas, start, end, 2, theme.lattice)
    inks = dict.fromkeys(layout.at, theme.ink)
    for mark in features:
        if mark.shape is Shape.GOAL and mark.side:
            first, last = layout.at[mark.points[0]], layout.at[mark.points[-1]]
            stroke(canvas, first, last, 48, theme.rim(mark.side))
            stroke(canvas, first, last, 44, theme.fill(mark.side))
            inks |= dict.fromkeys(mark.points, theme.fill(mark.side.other))
            label = midpoint(*layout.beyond(mark.points, OUTSIDE))
            stamp(canvas, stencils.text(str(mark.text), 25), label, theme.ink)
        else:
            _draw_side(canvas, layout, theme, mark)
    for point, ink in inks.items():
        stamp(canvas, name_stencil(point), layout.at[point], ink)
    return canvas


def _draw_side(canvas: Image.Image, layout: Layout, theme: Theme, mark: Mark) -> None:
    """A bar along one side, broken in the middle by its name."""
    first, last = sorted(layout.beyond(mark.points, OUTSIDE))
    middle = midpoint(first, last)
    for end in (first, last):
        stroke(canvas, end, towards(middle, end, 34), 6, theme.lattice)
    slope = round(math.degrees(math.atan2(first[1] - last[1], last[0] - first[0])))
    stamp(canvas, stencils.text(str(mark.text), 25, slope), middle, theme.ink)
