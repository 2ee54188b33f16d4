"""The selects and buttons that offer the next choice in a line."""

from collections.abc import Callable

from provoco.core.lines import Line
from provoco.ui.messages.actions import MAX_OPTIONS, Control, SelectOption
from provoco_engine.text import Text
from provoco_engine.values import SKIP, Mark, Shape

MakeSelect = Callable[[Text, list[SelectOption], int], Control]
"""Takes a placeholder, the options, and a number that tells the selects apart."""


def prompt(line: Line) -> Text:
    if line.source:
        return Text("Pick where {source} goes.", source=line.source)
    return line.position.variant.game.prompt(line.position.state)


def selects(line: Line, make: MakeSelect) -> list[list[Control]]:
    """A row for each select. Past 25 points there are several, each with whole rows of points."""
    choice_at = {point: choice for choice, point in line.choices().items() if point}
    groups: list[list[str]] = []
    for row in line.position.variant.game.board.rows:
        points = [point for point in row if point in choice_at]
        if groups and len(groups[-1]) + len(points) <= MAX_OPTIONS:
            groups[-1] += points
        elif points:
            groups.append(points)
    rows = []
    for number, points in enumerate(reversed(groups)):  # top rows first, as in the picture
        options = [SelectOption(label=point, value=choice_at[point]) for point in points]
        placeholder = prompt(line) if len(groups) == 1 else _rows_label(points)
        rows.append([make(placeholder, options, number)])
    return rows


def name_of(pointless_choice: str) -> Text:
    return Text("Skip") if pointless_choice == SKIP else Text("Pass")


def pointless_choices(line: Line) -> list[str]:
    """`skip` or `pass`, where allowed."""
    return [choice for choice, point in line.choices().items() if point is None]


def choice_marks(line: Line) -> tuple[Mark, ...]:
    options = Mark(Shape.OPTION, tuple(filter(None, line.choices().values())))
    return (options, Mark(Shape.CHOSEN, (line.source,))) if line.source else (options,)


def _rows_label(points: list[str]) -> Text:
    first, last = (int(point[1:]) for point in (points[0], points[-1]))
    return (
        Text("Row {first}", first=first)
        if first == last
        else Text("Rows {first}–{last}", first=first, last=last)
    )
