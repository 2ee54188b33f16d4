"""Onlookers' guesses at the next move."""

from typing import NamedTuple

from provoco.base.rules.players import Player
from provoco.match.rules.state import MatchState, Status
from provoco_engine.errors import Refusal
from provoco_engine.text import Text


class BestGuesser(NamedTuple):
    player: Player | None
    """None if they are not to be named."""
    right: int
    guesses: int


def why_closed(match: MatchState, player: Player) -> Text | None:
    """Why this person can't guess the next move, if they can't."""
    if match.status is not Status.PLAYING:
        return Text("Game #{number} is over. Use /watch to find another.", number=match.id)
    if match.kind.everyone_plays:
        return match.kind.why_onlookers_cannot_move(match.id)
    if match.side_of(player):
        return Text("Guessing is for onlookers, and this is your game. Press Move or Look.")
    # Whoever saw a move before it was taken back knows what is likely to come.
    if match.moves_played < match.furthest_undone:
        return Text(
            "Moves that were taken back can't be guessed. Try again after move {number}.",
            number=match.furthest_undone,
        )
    return None


def require_open(match: MatchState, player: Player) -> None:
    if why := why_closed(match, player):
        raise Refusal(why)
