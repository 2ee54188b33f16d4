"""A line graph. Like a board it has no words but the game's name: only discs and numbers."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from provoco.render import stencils
from provoco.render.canvas import Canvas
from provoco.render.layout import Point
from provoco_engine import Side

SIZE = 720, 420
LEFT, RIGHT, TOP, BOTTOM = 118, 678, 98, 340
BORDER = 26


@dataclass(frozen=True, slots=True)
class Graph:
    title: str
    values: Sequence[float]
    """At least two, evenly spaced."""
    levels: Mapping[float, Side | str]
    """Lines across, each labelled by a side's disc or a number. The outermost bound the graph."""
    first: int = 0
    """The number of the first value, such as its move. The rest count up from it."""
    ringed: Sequence[int] = ()
    """The numbers of values to point out."""
    theme: str = "light"


def graph_png(graph: Graph) -> bytes:
    canvas = Canvas.blank(SIZE)
    low, high = min(graph.levels), max(graph.levels)

    def place(index: int, value: float) -> Point:
        across = LEFT + (RIGHT - LEFT) * index / (len(graph.values) - 1)
        return round(across), round(BOTTOM - (BOTTOM - TOP) * (value - low) / (high - low))

    canvas.write(graph.title, (LEFT - BORDER, 38), 32)
    corners = [(LEFT, TOP), (RIGHT, TOP), (RIGHT, BOTTOM), (LEFT, BOTTOM)]
    canvas.path(corners, 2 * BORDER, "board", "paper", filled=True)
    for level, label in graph.levels.items():
        _, y = place(0, level)
        canvas.stroke((LEFT, y), (RIGHT, y), 2, "lattice")
        if isinstance(label, Side):
            canvas.token(label, (LEFT - BORDER - 40, y), 24)
        else:
            canvas.write(label, (LEFT - BORDER - 10, y), 28, 1)
    for number, x in ((graph.first, LEFT), (graph.first + len(graph.values) - 1, RIGHT)):
        canvas.write(str(number), (x, BOTTOM + BORDER + 26), 28, 0.5)

    points = [place(index, value) for index, value in enumerate(graph.values)]
    canvas.path(points, 6, "option", "board")
    for number in graph.ringed:
        at = points[number - graph.first]
        canvas.outlined(stencils.disc(24), stencils.disc(19), at, "move", "white", "board")
        canvas.stamp(
            stencils.text(str(number), 24 if number < 100 else 18, True), at, "black", "white"
        )
    return canvas.png(graph.theme)
