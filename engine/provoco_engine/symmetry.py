"""A position's copies: turned, mirrored, and with the colours exchanged."""

import re
from functools import cache

from provoco_engine.board import Board
from provoco_engine.position import Position

_POINT = re.compile(r"[.wb][0-9]*")
_OTHER_COLOUR = str.maketrans("wb", "bw")


def copies(position: Position) -> set[str]:
    """The text of each, its own included. In some games, not all of them play alike."""
    rows, turn = position.text.split(" ", 1)
    other_turn = turn.replace(position.turn, position.turn.other)
    found = set()
    for text, to_move in ((rows, turn), (rows.translate(_OTHER_COLOUR), other_turn)):
        points = _POINT.findall(text)
        layouts = _layouts(position.variant.board)
        found |= {f"{layout.format(*points)} {to_move}" for layout in layouts}
    return found


@cache
def _layouts(board: Board) -> list[str]:
    """For each of the hexagon's twelve symmetries, a template that rearranges a text's points."""
    centre = board.size - 1
    rows = [
        [(x - centre, y - centre) for x, y in map(board.coordinates.__getitem__, row)]
        for row in reversed(board.rows)
    ]
    field = {at: f"{{{n}}}" for n, at in enumerate(at for row in rows for at in row)}
    layouts = []
    for _ in range(6):
        rows = [[(x - y, x) for x, y in row] for row in rows]  # a sixth of a turn
        layouts.append("/".join("".join(field[x, y] for x, y in row) for row in rows))
        layouts.append("/".join("".join(field[y, x] for x, y in row) for row in rows))
    return layouts
