"""Which positions the computer must keep quiet about, because people are playing them."""

from collections.abc import Collection
from functools import cache, lru_cache

from provoco.match.rules.state import MatchState
from provoco_engine import Position
from provoco_engine.errors import Refusal
from provoco_engine.game import Variant
from provoco_engine.handicaps import openings
from provoco_engine.moves import whole_moves
from provoco_engine.symmetry import copies
from provoco_engine.text import Text

MOVES_AHEAD = 4
COMMON_MOVES = 6  # Until then, strangers may well reach the same position.


class NoHelp(Refusal):
    def __init__(self) -> None:
        super().__init__(
            Text(
                "People are playing this position, or could be within a few moves, so the "
                "computer stays out of it. Try again once that game has moved on."
            )
        )


def is_closed_to_all(match: MatchState) -> bool:
    """Whether nobody gets help with this game, since anyone who asks may be a voter in it."""
    return match.kind.everyone_plays and match.moves_played >= COMMON_MOVES


def could_soon_arise(positions: Collection[Position], match: MatchState) -> set[Position]:
    """Those of these positions that a few moves in this game might bring about."""
    # Early on, any two games are alike, and looking far ahead would close them all.
    is_common = match.opening in openings(match.opening.variant)
    moves = min(match.moves_played // 2, MOVES_AHEAD) if is_common else MOVES_AHEAD
    starts = _copies_of(match.position) if moves else []
    near = (each for each in positions if any(_is_within(moves, now, each) for now in starts))
    return set(filter(equivalent_positions, near))


@lru_cache(maxsize=64)  # A panel asks about the same position at every tap.
def equivalent_positions(position: Position) -> frozenset[str]:
    """The texts of the positions that help with this one would also help with."""
    variant = position.variant
    states = variant.rules.move_starts(position.state) if position.mid_move else [position.state]
    texts: set[str] = set()
    for state in states:
        alike = copies(Position(variant, state))
        if alike.isdisjoint(_opening_texts(variant)):
            texts |= alike
    return frozenset(texts)


def _is_within(moves: int, now: Position, later: Position) -> bool:
    rules = now.variant.rules
    if now.variant.name != later.variant.name or rules.board is not later.variant.board:
        return False
    next_to_move = later.turn.other if later.mid_move else later.turn
    if (moves % 2 == 0) != (next_to_move is now.turn):  # The sides take turns.
        moves -= 1
    shares = {now.turn: (moves + 1) // 2, now.turn.other: moves // 2}
    return all(
        rules.fewest_moves(side, now.state, later.state) <= share for side, share in shares.items()
    )


@lru_cache(maxsize=256)
def _copies_of(position: Position) -> list[Position]:
    return [position.with_text(text) for text in copies(position)]


@cache
def _opening_texts(variant: Variant) -> frozenset[str]:
    """The usual start or a handicap, and any first move. Some game is nearly always there."""
    starts = openings(variant)
    firsts = (move.after for start in starts for move in whole_moves(start))
    return frozenset(each.text for each in (*starts, *firsts))
