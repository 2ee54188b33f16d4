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
UNDER = BOTTOM + BORDER + 26  # the row of numbers
LABELS_APART = 54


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
    """The numbers of values to point out, the lowest first."""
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
    points = [place(index, value) for index, value in enumerate(graph.values)]
    canvas.path(points, 6, "option", "board")
    ends = {graph.first: LEFT, graph.first + len(points) - 1: RIGHT}
    for number, x in () if graph.ringed else ends.items():
        canvas.write(str(number), (x, UNDER), 28, 0.5)
    ringed = [points[number - graph.first] for number in graph.ringed]
    for number, at, x in zip(graph.ringed, ringed, spread([x for x, _ in ringed]), strict=True):
        canvas.path([at, (at[0], BOTTOM + 8), (x, UNDER)], 3, "move", "board")
        canvas.outlined(stencils.disc(9), stencils.disc(5), at, "move", "white", "board")
        canvas.outlined(stencils.disc(24), stencils.disc(19), (x, UNDER), "move", "white", "paper")
        digits = stencils.text(str(number), 24 if number < 100 else 18, True)
        canvas.stamp(digits, (x, UNDER), "black", "white")
    return canvas.png(graph.theme)


def spread(wanted: Sequence[int]) -> list[int]:
    """Places across the graph, moved left as far as it takes to keep their labels apart."""
    places: list[int] = []
    for before, x in reversed([*enumerate(wanted)]):
        x = min(x, places[0] - LABELS_APART) if places else x
        places.insert(0, max(x, LEFT + before * LABELS_APART))
    return places
