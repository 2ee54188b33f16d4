"""The computer's opinion of a finished game."""

from provoco.host import reviews as actions
from provoco.host.editing import MATCH_CHANGED
from provoco.ui.feature import Feature
from provoco.ui.features import review as commands
from provoco.ui.messages.extras import MATCH_BUTTONS

FEATURE = Feature(
    handlers=[commands],
    hooks=[MATCH_CHANGED.use(actions.match_changed), MATCH_BUTTONS.use(commands.review_button)],
)
