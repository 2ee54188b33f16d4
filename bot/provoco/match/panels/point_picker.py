"""Offers a choice of points: as buttons where they fit, and otherwise as selects."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from discord import ButtonStyle

from provoco.chat.screens.controls import MAX_OPTIONS, Button, Rows, Select, SelectOption
from provoco.chat.screens.paging import BUTTONS_A_ROW
from provoco_engine.board import Board
from provoco_engine.text import Text

# Discord allows a panel 40 components, rows included. Its box, text and picture take three.
ROOM = 37


@dataclass(frozen=True, slots=True)
class PointPicker:
    board: Board
    flipped: bool
    id: Callable[[str], str]
    """Takes a button's value, or a number that tells the selects apart."""
    style: ButtonStyle

    def rows(self, options: Mapping[str, SelectOption], ask: Text, above: Rows) -> Rows:
        """In the order in which the points stand on this player's board, and then `above`."""
        rows = [row[::-1] for row in self.board.rows] if self.flipped else self.board.rows[::-1]
        by_row = [found for row in rows if (found := [each for each in row if each in options])]
        room = ROOM - sum(1 + len(row) for row in above if row) - len(options)
        in_one_run = [[point for row in by_row for point in row]]
        for groups in (_packed(by_row, BUTTONS_A_ROW), _packed(in_one_run, BUTTONS_A_ROW)):
            if len(groups) <= room:
                buttons = [[self.button(options[each]) for each in group] for group in groups]
                return [*buttons, *above]
        groups = _packed(by_row, MAX_OPTIONS)
        selects = [
            Select(
                self.id(str(number)),
                ask if len(groups) == 1 else _rows_label(group),
                [options[each] for each in group],
            )
            for number, group in enumerate(groups)
        ]
        return [*([select] for select in selects), *above]

    def button(self, option: SelectOption) -> Button:
        return Button(self.id(option.value), option.label, self.style)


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
