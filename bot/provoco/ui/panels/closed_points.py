"""What Why not? says and marks, in a game or a puzzle."""

from dataclasses import dataclass

from provoco.render.scene import Scene
from provoco.ui.messages.actions import SelectOption
from provoco.ui.messages.markdown import bold
from provoco_engine import Position
from provoco_engine.obstacles import closed_points, why_closed
from provoco_engine.text import Text
from provoco_engine.values import Mark, Shape


@dataclass(frozen=True)
class Explanation:
    text: Text
    scene: Scene
    other_points: dict[str, SelectOption]


def explain_point(position: Position, source: str | None, point: str) -> Explanation:
    """Unless `point` is closed, or only one is, it crosses them all and asks for one."""
    closed = closed_points(position, source)
    point = closed[0] if len(closed) == 1 else point
    if point in closed:
        refusal = why_closed(position, source, point)
        text, marks = refusal.text, refusal.marks
    else:
        text = bold(Text("Pick a crossed point, and I'll say why you can't choose it."))
        chosen = [Mark(Shape.CHOSEN, (source,))] if source else []
        marks = (Mark(Shape.REFUSED, closed), *chosen)
    others = {each: SelectOption(each, each) for each in closed if each != point}
    return Explanation(text, Scene(position, marks), others)
