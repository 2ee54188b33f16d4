"""What this feature gives to the bot."""

from provoco.chat.feature import Feature
from provoco.features.guessing import commands, screens
from provoco.features.guessing.commands import GuessTaps
from provoco.match.panels.move_entry import ONLOOKERS_MODE, PANELS
from provoco.match.screens.extras import MATCH_BUTTONS, MOVE_REMARKS, RESULT_LINES

FEATURE = Feature(
    handlers=[commands],
    hooks=[
        PANELS.use(GuessTaps),
        ONLOOKERS_MODE.use(commands.mode_for_onlooker),
        MOVE_REMARKS.use(screens.remarks),
        RESULT_LINES.use(screens.best_guesser_line),
        MATCH_BUTTONS.use(screens.guess_button),
    ],
)
