"""Wins in one move."""

from dataclasses import replace
from itertools import islice

from provoco_engine.moves import must_pass, whole_moves
from provoco_engine.position import Position

# To keep it quick. Only a game of two-step moves has more, and then it is far from its end.
MOST_MOVES_TRIED = 500


def win_in_one(position: Position) -> str | None:
    """A move after which the mover has won, with nothing more played but forced passes."""
    for move in islice(whole_moves(position), MOST_MOVES_TRIED):
        after = move.after
        while must_pass(after):
            after = after.play("pass")
        if after.outcome and after.outcome.winner is position.turn:
            return move.text
    return None


def threat(position: Position) -> str | None:
    """The move with which the side that is waiting would win, if it were their turn."""
    setup = position.variant.game.unpack(position.state)
    turned = position.with_setup(replace(setup, turn=setup.turn.other))
    return None if must_pass(turned) else win_in_one(turned)
