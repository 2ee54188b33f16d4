"""Buttons by which one feature leads to another. Each is handled by the feature that it opens.

A lesson's ids hold the game's name, and then perhaps `/m12` for a match or `/p34` for a puzzle's
attempt, so that it can lead back there.
"""

from provoco.chat.screens.controls import BLUE, Control, control
from provoco.match.rules.match import Match
from provoco.match.screens import controls
from provoco.match.screens.controls import of_match, of_panel
from provoco_engine.text import Text


def from_match(match: Match) -> Control:
    return RULES.button(f"{match.position.variant.name}/m{match.id}", 0)


def from_puzzle(game: str, attempt_id: int) -> Control:
    return RULES.button(f"{game}/p{attempt_id}", 0)


def game_in(lesson: str) -> str:
    return lesson.partition("/")[0]


def way_back(lesson: str) -> list[Control]:
    origin = lesson.partition("/")[2]
    if origin.startswith("m"):
        return [controls.RESUME.button(int(origin[1:]))]
    if origin.startswith("p"):
        return [RESUME_PUZZLE.button(int(origin[1:]))]
    return []


CHALLENGE_PINGS = control("challenge-pings").taking("1 to have them, 0 to stop them", int)
EXPORT = of_match("export", Text("Export"))
IMPORTS = control("imports", Text("My imports"))
ADVICE = of_panel("advice", Text("Ask the computer"))

PUZZLE = control("puzzle", Text("Solve a puzzle")).taking("game, or empty for any", str)
RESUME_PUZZLE = control("resume-puzzle", Text("Back to the puzzle"), BLUE).taking("attempt", int)

LADDER = control("ladder", Text("Ladder")).taking("game, or empty for any", str)

CROWD = control("crowd", Text("Crowd's game"))
# In these two, the game may be followed by what to go back to.
RULES = control("rules", Text("How to play")).taking("game", str).taking("page", int)
