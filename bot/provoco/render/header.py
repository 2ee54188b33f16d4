"""What stands above the board: whose move it is or who won, the game, the move and the score."""

from collections.abc import Sequence

from provoco.render import stencils
from provoco.render.canvas import Canvas
from provoco.render.layout import Layout, Point, midpoint
from provoco.render.scene import Scene
from provoco_engine import Side
from provoco_engine.values import Mark


def draw_header(canvas: Canvas, scene: Scene, layout: Layout) -> None:
    """An arrow points at the side to move, and a crown at the winner. With neither, both show."""
    size = layout.type_size
    y, radius = size * 6 // 5, size // 2
    first, second = (size * 5 // 4, y), (size * 5 // 2, y)
    # A little board of its own, since Black's piece would be lost on the paper.
    plate = stencils.tag(size * 11 // 8, size * 3 // 4, size // 3)
    canvas.stamp(plate, midpoint(first, second), "board", "paper")
    side = scene.featured_side
    if side is None:
        canvas.piece(Side.WHITE, first, radius)
    elif scene.is_over:
        canvas.stamp(stencils.figure(stencils.CROWN, radius + 2, 0), first, "ink")
    else:
        canvas.stamp(stencils.figure(stencils.TRIANGLE, radius, 0), first, "move")
    canvas.piece(side or Side.BLACK, second, radius + 2 if side else radius)
    canvas.write(scene.title, (size * 15 // 4, y), size)
    canvas.write(scene.numbered_move, (layout.size[0] - size // 2, y), size, 1)


def draw_scores(canvas: Canvas, scores: Sequence[Mark], layout: Layout) -> None:
    """In the two top corners, which the hexagon leaves free."""
    size, top = layout.size[0] // 22, layout.type_size * 2
    for mark in scores:
        if side := mark.side:
            x = size * 17 // 10
            at = x if side is Side.WHITE else layout.size[0] - x, top + size * 3 // 2
            canvas.token(side, at, size * 6 // 5)
            canvas.stamp(stencils.text(str(mark.number), size * 6 // 5, True), at, side.other, side)


def draw_replay_sign(canvas: Canvas, layout: Layout) -> None:
    """A play button, in a bottom corner."""
    at = _corner_plate(canvas, layout)
    canvas.stamp(stencils.figure(stencils.TRIANGLE, layout.type_size * 3 // 4, 0), at, "option")


def _corner_plate(canvas: Canvas, layout: Layout) -> Point:
    size = layout.type_size
    at = size * 17 // 10, layout.size[1] - size * 17 // 10
    canvas.stamp(stencils.tag(size * 6 // 5, size * 6 // 5, size // 3), at, "board", "paper")
    return at


def draw_verdict(canvas: Canvas, is_better: bool, layout: Layout) -> None:
    """A tick or a cross, in a bottom corner."""
    size, (x, y) = layout.type_size, _corner_plate(canvas, layout)
    arm = size * 2 // 3
    tick = [((-arm, 0), (-arm // 3, arm)), ((-arm // 3, arm), (arm, -arm))]
    cross = [((-arm, -arm), (arm, arm)), ((-arm, arm), (arm, -arm))]
    for ends in tick if is_better else cross:
        start, end = ((x + across, y + down) for across, down in ends)
        canvas.stroke(start, end, size // 3, "option" if is_better else "refused")
