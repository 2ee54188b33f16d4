"""The button that opens the guessing panel. It is on public boards, so its id never changes."""

from provoco.match.screens.controls import of_match
from provoco_engine.text import Text

GUESS = of_match("guess", Text("Guess the move"))
