"""What this feature gives to the bot."""

from provoco.chat.feature import Feature
from provoco.features.review import actions, commands
from provoco.match.actions.editing import MATCH_CHANGED
from provoco.match.screens.extras import MATCH_BUTTONS

FEATURE = Feature(
    handlers=[commands],
    hooks=[MATCH_CHANGED.use(actions.match_changed), MATCH_BUTTONS.use(commands.review_button)],
)
