"""Which positions the computer must keep quiet about, because people are playing them."""

from functools import cache

from provoco_engine import Position
from provoco_engine.errors import Refusal
from provoco_engine.moves import whole_moves
from provoco_engine.symmetry import copies
from provoco_engine.text import Text


class NoHelp(Refusal):
    def __init__(self) -> None:
        super().__init__(
            Text(
                "People are playing this position in a game under way, so the computer stays out "
                "of it. Try again once that game has moved on."
            )
        )


def telling_texts(position: Position) -> set[str]:
    """Help with this position would be help in any game that stands at one of these texts."""
    variant = position.variant
    states = variant.game.move_starts(position.state) if position.mid_move else [position.state]
    texts: set[str] = set()
    for state in states:
        alike = copies(Position(variant, state))
        if alike.isdisjoint(_opening_texts(position.usual_opening)):
            texts |= alike
    return texts


@cache
def _opening_texts(start: Position) -> frozenset[str]:
    """The usual start, and any first move. Some game is nearly always standing there."""
    return frozenset([start.text, *(move.after.text for move in whole_moves(start))])
