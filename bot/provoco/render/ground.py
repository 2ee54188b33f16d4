"""The empty board: its lattice, its goals and its sides."""

import math
from functools import lru_cache

from provoco.render import stencils
from provoco.render.canvas import Canvas
from provoco.render.layout import DISC, Layout, bearing, midpoint, towards
from provoco_engine import Side
from provoco_engine.values import Mark, Shape

FEATURES = (Shape.LINE, Shape.GOAL, Shape.EDGE)
"""The marks that belong to the board, and not to a position."""
ROUNDING = 22  # of the board's corners
OUTSIDE = DISC + 12  # how far from the outermost points goals and sides are marked


@lru_cache(maxsize=10)  # about 0.4 MB each
def ground(layout: Layout, features: tuple[Mark, ...]) -> Canvas:
    """Shared between pictures, so draw on a copy."""
    canvas = Canvas.blank(layout.size, layout.shrink)
    overhang = (layout.border - ROUNDING) / math.cos(math.pi / 6)
    corners = [towards(corner, layout.centre, -overhang) for corner in layout.corners]
    canvas.path(corners, 2 * ROUNDING, "board", "paper", filled=True)
    for mark in features:
        if mark.shape is Shape.GOAL and mark.side:
            _draw_goal(canvas, layout, mark.points, mark.side)
        elif mark.shape is Shape.EDGE:
            _draw_side(canvas, layout, mark)
    _draw_lattice(canvas, layout, features)
    return canvas


def tints(features: tuple[Mark, ...]) -> dict[str, str]:
    """The colour of each point that is not the board's own."""
    goals = [mark for mark in features if mark.shape is Shape.GOAL]
    return {point: f"{mark.side}_goal" for mark in goals for point in mark.points}


def _draw_lattice(canvas: Canvas, layout: Layout, features: tuple[Mark, ...]) -> None:
    """Faint ticks between neighbours, or where lines matter, lines that stop only for a name."""
    lines = [mark.points for mark in features if mark.shape is Shape.LINE]
    strong = {link for line in lines for link in layout.links(line)}
    tinted = tints(features)
    for link in layout.links(layout.at):
        one, other = (layout.at[point] for point in link)
        width, clearing = (4, 20 if one[1] == other[1] else 16) if link in strong else (2, 25)
        on = tinted[link[0]] if set(link) <= set(tinted) else "board"
        ends = towards(one, other, clearing), towards(other, one, clearing)
        canvas.stroke(*ends, width, "lattice", on)


def _draw_goal(canvas: Canvas, layout: Layout, points: tuple[str, ...], side: Side) -> None:
    """A tinted lane, with arrows in the colour of the side that is heading for it."""
    first, last = sorted((layout.at[points[0]], layout.at[points[-1]]))
    middle = midpoint(first, last)
    lane = stencils.tag((last[0] - first[0]) // 2 + DISC + 2, DISC - 3, 8)
    canvas.stamp(lane, middle, f"{side}_goal")
    outward = bearing(layout.centre, middle)
    outer, inner = (stencils.figure(stencils.TRIANGLE, size, outward) for size in (12, 8))
    for point in points:
        at = layout.at[point][0], layout.beyond(points, OUTSIDE - 4)[0][1]
        canvas.outlined(outer, inner, at, f"{side}_rim", side, "board")


def _draw_side(canvas: Canvas, layout: Layout, mark: Mark) -> None:
    """A bar with the same colour and number of dashes as the one that it faces, and its name."""
    first, last = layout.beyond(mark.points, OUTSIDE)
    dash, gap = math.dist(first, last) / mark.number, 10
    for number in range(mark.number):
        start = towards(first, last, number * dash + gap)
        end = towards(first, last, (number + 1) * dash - gap)
        canvas.stroke(start, end, 9, f"sides_{mark.number}")
    name = str(mark.text)
    at = midpoint(*layout.beyond(mark.points, layout.border + 7 + 10 * len(name)))
    canvas.write(name, at, 24, 0.5)
