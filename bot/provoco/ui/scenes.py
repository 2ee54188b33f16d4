"""Which picture a match gets."""

from collections.abc import Sequence

from provoco.core.match import Ending, Match
from provoco.render.scene import Scene
from provoco_engine.moves import marks_of
from provoco_engine.values import Mark

_HOW = {Ending.RESIGNATION: " by resignation", Ending.TIME: " on time"}


def scene_of(match: Match) -> Scene:
    """The position as it stands, with the result if the board alone doesn't show it."""
    marks, result = last_move_marks(match.last_moves), match.result
    if result is None or result.ending is Ending.RULES:
        return Scene(match.position, marks)
    if result.winner:
        caption = f"{result.winner.label} wins{_HOW.get(result.ending, '')}"
    else:
        caption = "Draw" if result.counts else "No result"
    return Scene(match.position, marks, caption, result.winner)


def last_move_marks(moves: Sequence[str]) -> tuple[Mark, ...]:
    """Marks for the latest of these moves that touched the board."""
    return next(filter(None, map(marks_of, filter(None, reversed(moves)))), ())
