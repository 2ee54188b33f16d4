"""The puzzles that ship with the bot. The database holds only their ids."""

from functools import cache

import provoco_assets
from provoco.features.puzzles.rules.puzzles import Puzzle
from provoco_engine import start
from provoco_engine.errors import Refusal
from provoco_engine.games import GAMES
from provoco_engine.text import Text


class NoSuchPuzzle(Refusal):
    def __init__(self) -> None:
        super().__init__(Text("That puzzle is no longer here. Use /puzzle for another."))


@cache
def of_game(game: str) -> dict[str, Puzzle]:
    return {
        entry["id"]: Puzzle(
            entry["id"],
            start(game, **entry["options"]).with_text(entry["position"]),
            entry["win_in"],
            entry["answers"],
            entry["grade"],
            entry["solution"],
        )
        for entry in (provoco_assets.puzzles(game) if game in GAMES else ())
    }


def games() -> list[str]:
    """Those that have puzzles."""
    return [game for game in GAMES if of_game(game)]


def require_some(game: str) -> None:
    if not of_game(game):
        raise Refusal(Text("That game has no puzzles yet. Pick another."))


def get(game: str, puzzle_id: str) -> Puzzle:
    """A later release may have dropped it."""
    if puzzle_id not in of_game(game):
        raise NoSuchPuzzle
    return of_game(game)[puzzle_id]
