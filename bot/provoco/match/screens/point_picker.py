"""Offers a choice of points: as buttons where they fit, and otherwise as selects."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from discord import ButtonStyle

from provoco.chat.screens.controls import BLUE, Button, Rows, Select, SelectOption
from provoco.chat.screens.limits import BUTTONS_A_ROW, IN_A_PANEL, MAX_OPTIONS, Room
from provoco_engine.board import Board
from provoco_engine.text import Text

WIDE_A_ROW = 4
Options = Sequence[tuple[str, SelectOption]]
"""Each with its point. A piece may have several."""


@dataclass(frozen=True, slots=True)
class PointPicker:
    board: Board
    flipped: bool
    id: Callable[[str], str]
    """Takes a button's value, or a number that tells the selects apart."""
    style: ButtonStyle
    most_buttons: int
    room: Room = IN_A_PANEL

    def rows(self, options: Options, ask: Text, below: Rows) -> Rows:
        """The options in the board's reading order, in the room that `below` leaves, if any."""
        rows = [row[::-1] for row in self.board.rows] if self.flipped else self.board.rows[::-1]
        by_row = [[each for point in row for each in options if each[0] == point] for row in rows]
        buttons = [self.button(option) for row in by_row for _, option in row]
        for spread in _spreads(buttons) if len(buttons) <= self.most_buttons else ():
            if self.room.holds([*spread, *below]):
                return [*spread, *below]
        groups = _packed(by_row)
        selects = [
            [
                Select(
                    self.id(str(number)),
                    ask if len(groups) == 1 else _rows_label(group),
                    [option for _, option in group],
                )
            ]
            for number, group in enumerate(groups)
        ]
        return [*selects, *below] if self.room.holds([*selects, *below]) else below

    def button(self, option: SelectOption) -> Button:
        return Button(self.id(option.value), option.label, BLUE if option.chosen else self.style)


def _spreads(buttons: Sequence[Button]) -> Iterator[Rows]:
    """Ways to share them among rows, best first. A phone fits five only if each is a bare point."""
    count = len(buttons)
    are_short = all(isinstance(each.label, str) and each.label.isalnum() for each in buttons)
    fewest = math.ceil(count / BUTTONS_A_ROW)
    for rows in range(fewest if are_short else math.ceil(count / WIDE_A_ROW), fewest - 1, -1):
        yield [buttons[row * count // rows : (row + 1) * count // rows] for row in range(rows)]


def _packed(rows: Sequence[Options]) -> list[Options]:
    """Whole rows of the board, as many to a select as it holds."""
    groups: list[Options] = []
    for row in filter(None, rows):
        if groups and len(groups[-1]) + len(row) <= MAX_OPTIONS:
            groups[-1] = [*groups[-1], *row]
        else:
            groups.append(row)
    return groups


def _rows_label(options: Options) -> Text:
    first, last = sorted(int(point[1:]) for point, _ in (options[0], options[-1]))
    if first == last:
        return Text("Row {first}", first=first)
    return Text("Rows {first}–{last}", first=first, last=last)
