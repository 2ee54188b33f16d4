"""Onlookers guess the next move."""

from provoco.ui.feature import Feature
from provoco.ui.features import guessing as commands
from provoco.ui.messages import guesses as screens
from provoco.ui.messages.extras import MATCH_BUTTONS, MOVE_REMARKS, RESULT_LINES
from provoco.ui.panels.guess_panel import GuessTaps
from provoco.ui.panels.move_entry import PANELS

FEATURE = Feature(
    handlers=[commands],
    hooks=[
        PANELS.use(GuessTaps),
        MOVE_REMARKS.use(screens.remarks),
        RESULT_LINES.use(screens.best_guesser_line),
        MATCH_BUTTONS.use(screens.guess_button),
    ],
)
