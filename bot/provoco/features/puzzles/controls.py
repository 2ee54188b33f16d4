"""Its buttons and menus. One on a public post or in a DM keeps its id for good."""

from discord import ButtonStyle

from provoco.chat.screens.controls import BLUE, GREY, RED, Action, control
from provoco.match.screens.controls import of_panel
from provoco_engine.text import Text, Words


def _of_attempt(name: str, label: Words, style: ButtonStyle = GREY) -> Action[int]:
    return control(name, label, style).taking("attempt", int)


DAILY_PUZZLE = control("daily-puzzle", Text("Solve it"), BLUE).taking("post", int)
SKIP_PUZZLE = _of_attempt("skip-puzzle", Text("Skip puzzle"))
GIVE_UP = _of_attempt("give-up", Text("Show the solution"), RED)
PUZZLE_HINT = of_panel("puzzle-hint", Text("Hint"))
PUZZLE_SOLUTION = _of_attempt("puzzle-solution", Text("Solution")).taking("moves shown", int)
