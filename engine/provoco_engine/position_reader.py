"""Reads a position that someone wrote. `Position.with_text` is for text that can be trusted."""

import re
from dataclasses import replace

from provoco_engine.board import Board
from provoco_engine.errors import BadRecord
from provoco_engine.moves import must_pass
from provoco_engine.notation import read_setup, unformatted
from provoco_engine.position import Position
from provoco_engine.rules import Setup
from provoco_engine.text import Text
from provoco_engine.values import Side
from provoco_engine.words import quoted

_FORM = re.compile(r"(?P<rows>\S+) (?:white|black)(?: passed){0,2}")
_CELL = re.compile(r"\.|[wb](?:[1-9][0-9]{0,2})?")


def read_position(start: Position, text: str) -> Position:
    """The position that `text` spells, in the game that begins at `start`."""
    variant, text = start.variant, unformatted(text)
    form = _FORM.fullmatch(text)
    if form is None:
        raise BadRecord(
            Text(
                "I can't read that position. Give its rows from the top with / between them, "
                "then white or black for the side to move."
            )
        )
    _check_rows(form["rows"].split("/"), variant.board)
    setup = read_setup(text, variant.board)
    if cause := variant.wording.why_impossible(setup) or _why_not_passed(start, setup):
        raise BadRecord(Text("that position is impossible. {cause}", cause=cause))
    return start.with_setup(setup)


def _check_rows(rows: list[str], board: Board) -> None:
    if len(rows) != len(board.rows):
        raise BadRecord(
            Text(
                "this board has {expected} rows, but the position has {found}. "
                "Check it, and the game's options.",
                expected=len(board.rows),
                found=len(rows),
            )
        )
    for number, (row, points) in enumerate(zip(rows, reversed(board.rows), strict=True), 1):
        if stray := _CELL.sub("", row):
            raise BadRecord(
                Text(
                    "I can't read {text} in the position's row {number} from the top. "
                    "Use a dot, or w or b with any height.",
                    text=quoted(stray),
                    number=number,
                )
            )
        if (found := len(_CELL.findall(row))) != len(points):
            raise BadRecord(
                Text(
                    "the position's row {number} from the top needs {expected} points, "
                    "but has {found}.",
                    number=number,
                    expected=len(points),
                    found=found,
                )
            )


def _why_not_passed(start: Position, setup: Setup) -> Text | None:
    """A pass bears on the game only when both sides are stuck."""
    afresh = (start.with_setup(replace(setup, turn=side, passes=0)) for side in Side)
    if setup.passes and not all(map(must_pass, afresh)):
        return Text("Write passed only when both sides must pass.")
    return None
