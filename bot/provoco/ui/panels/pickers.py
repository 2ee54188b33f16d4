"""Offers a choice of points: as buttons where they fit, and otherwise as selects."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from provoco.core.lines import Line
from provoco.ui.messages.actions import MAX_OPTIONS, Control, SelectOption
from provoco_engine.board import Board
from provoco_engine.text import Pattern, Text, Words
from provoco_engine.values import SKIP, Mark, Shape

Rows = list[list[Control]]

BUTTONS_A_ROW = 5
# Discord allows a panel 40 components, rows included. Its box, text and picture take three.
ROOM = 37


@dataclass(frozen=True, slots=True)
class Picker:
    button: Callable[[Words, str], Control]
    """Takes a label and a value."""
    select: Callable[[Text, list[SelectOption], int], Control]
    """Takes a placeholder, the options, and a number that tells the selects apart."""
    flipped: bool = False

    def choices(self, line: Line, above: Rows) -> Rows:
        """The next choice in a line, followed by the rows that it stands `above`."""
        options = {
            point: SelectOption(_label(line, point, choice), choice)
            for choice, point in line.choices().items()
            if point
        }
        return self.points(line.position.variant.board, options, prompt(line), above)

    def points(
        self, board: Board, options: Mapping[str, SelectOption], ask: Text, above: Rows
    ) -> Rows:
        """In the order in which the points stand on this player's board."""
        rows = [row[::-1] for row in board.rows] if self.flipped else board.rows[::-1]
        by_row = [found for row in rows if (found := [each for each in row if each in options])]
        room = ROOM - sum(1 + len(row) for row in above if row) - len(options)
        in_one_run = [[point for row in by_row for point in row]]
        for groups in (_packed(by_row, BUTTONS_A_ROW), _packed(in_one_run, BUTTONS_A_ROW)):
            if len(groups) <= room:
                buttons = [
                    [self.button(options[each].label, options[each].value) for each in group]
                    for group in groups
                ]
                return buttons + above
        groups = _packed(by_row, MAX_OPTIONS)
        selects = [
            [
                self.select(
                    ask if len(groups) == 1 else _rows_label(group),
                    [options[each] for each in group],
                    number,
                )
            ]
            for number, group in enumerate(groups)
        ]
        return selects + above


def prompt(line: Line) -> Text:
    if line.source and any(_pieces_moved(line, choice) for choice in line.choices()):
        return Text("Pick where {source} goes, and so how many go.", source=line.source)
    if line.source:
        return Text("Pick where {source} goes.", source=line.source)
    return line.position.variant.wording.prompt(line.position.state)


def name_of(pointless_choice: str) -> Text:
    return Text("Skip") if pointless_choice == SKIP else Text("Pass")


def pointless_choices(line: Line) -> list[str]:
    """`skip` or `pass`, where allowed."""
    return [choice for choice, point in line.choices().items() if point is None]


def choice_marks(line: Line) -> tuple[Mark, ...]:
    options = Mark(Shape.OPTION, tuple(filter(None, line.choices().values())))
    return (options, Mark(Shape.CHOSEN, (line.source,))) if line.source else (options,)


def _label(line: Line, point: str, choice: str) -> Words:
    going = _pieces_moved(line, choice) if line.source else None
    return point if going is None else Pattern("{point} ×{going}", point=point, going=going)


def _pieces_moved(line: Line, choice: str) -> int | None:
    position = line.position
    step = next(step for step in position.legal_steps() if step == choice)
    return position.variant.rules.pieces_moved(position.state, step)


def _packed(rows: Sequence[Sequence[str]], most: int) -> list[list[str]]:
    """Groups of up to `most` points. A row of the board is split only if it alone is too long."""
    groups: list[list[str]] = []
    for row in filter(None, rows):
        if groups and len(groups[-1]) + len(row) <= most:
            groups[-1] += row
        else:
            size = math.ceil(len(row) / math.ceil(len(row) / most))
            groups += [list(row[at : at + size]) for at in range(0, len(row), size)]
    return groups


def _rows_label(points: list[str]) -> Text:
    first, last = sorted(int(point[1:]) for point in (points[0], points[-1]))
    if first == last:
        return Text("Row {first}", first=first)
    return Text("Rows {first}–{last}", first=first, last=last)
