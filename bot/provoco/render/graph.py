"""A line graph."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from PIL import Image, ImageDraw

from provoco.render import stencils
from provoco.render.layout import Point
from provoco.render.picture import encode
from provoco.render.stencils import stamp
from provoco.render.themes import THEMES
from provoco_engine.text import Words

WIDTH, HEIGHT = 720, 380
LEFT, RIGHT, TOP, BOTTOM = 104, 690, 70, 324
SMOOTHING = 3


@dataclass(frozen=True, slots=True)
class Graph:
    title: Words
    values: Sequence[float]
    """At least two, evenly spaced."""
    levels: Mapping[float, Words]
    """Labelled lines across. The outermost two bound the graph."""
    ends: tuple[Words, Words]
    """Labels under the first value and the last."""
    ringed: Sequence[int] = ()
    """The indexes of values to point out."""
    theme: str = "light"


def graph_png(graph: Graph) -> bytes:
    theme = THEMES[graph.theme]
    canvas = Image.new("RGB", (WIDTH, HEIGHT), theme.paper)
    low, high = min(graph.levels), max(graph.levels)

    def place(index: int, value: float) -> Point:
        across = LEFT + (RIGHT - LEFT) * index / (len(graph.values) - 1)
        return round(across), round(BOTTOM - (BOTTOM - TOP) * (value - low) / (high - low))

    def write(words: Words, x: int, y: int, share_to_the_left: float) -> None:
        text = stencils.text(str(words), 27)
        stamp(canvas, text, (round(x + text.width * (0.5 - share_to_the_left)), y), theme.ink)

    write(graph.title, 16, 28, 0)
    for level, label in graph.levels.items():
        _, y = place(0, level)
        canvas.paste(theme.lattice, (LEFT, y - 1, RIGHT, y + 1))
        write(label, LEFT - 16, y, 1)
    write(graph.ends[0], LEFT, BOTTOM + 32, 0)
    write(graph.ends[1], RIGHT, BOTTOM + 32, 1)

    points = [place(index, value) for index, value in enumerate(graph.values)]
    line = Image.new("L", (WIDTH * SMOOTHING, HEIGHT * SMOOTHING))
    large = [(x * SMOOTHING, y * SMOOTHING) for x, y in points]
    ImageDraw.Draw(line).line(large, 255, 5 * SMOOTHING, joint="curve")
    canvas.paste(theme.option, mask=line.reduce(SMOOTHING))
    for index in graph.ringed:
        stamp(canvas, stencils.ring(14, 5), points[index], theme.move)
    return encode(canvas, theme)
