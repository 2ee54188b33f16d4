"""The button that opens the guessing panel. Older boards have it, so its id never changes."""

from provoco.match.screens.controls import of_match
from provoco_engine.text import Text

GUESS = of_match("guess", Text("Guess the move"))
