"""How to play, pressed in a game or a puzzle, leads back there.

A lesson's ids hold the game's name, and then perhaps `/m12` for a match or `/p34` for an attempt.
"""

from provoco.core.posted import Match
from provoco.ui.messages import controls
from provoco.ui.messages.actions import Control


def from_match(match: Match) -> Control:
    return controls.RULES.button(f"{match.position.variant.name}/m{match.id}", 0)


def from_puzzle(game: str, attempt_id: int) -> Control:
    return controls.RULES.button(f"{game}/p{attempt_id}", 0)


def game_in(lesson: str) -> str:
    return lesson.partition("/")[0]


def way_back(lesson: str) -> list[Control]:
    origin = lesson.partition("/")[2]
    if origin.startswith("m"):
        return [controls.RESUME.button(int(origin[1:]))]
    if origin.startswith("p"):
        return [controls.RESUME_PUZZLE.button(int(origin[1:]))]
    return []
