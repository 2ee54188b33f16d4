"""What this feature gives to the bot."""

from provoco.chat.feature import Feature
from provoco.features.review import actions, commands, posts
from provoco.match.actions.editing import MATCH_CHANGED
from provoco.match.screens.extras import MATCH_BUTTONS, RESULT_LINES

FEATURE = Feature(
    handlers=[commands, posts],
    hooks=[
        MATCH_CHANGED.use(actions.match_changed),
        MATCH_BUTTONS.use(commands.review_button),
        RESULT_LINES.use(posts.result_line),
    ],
)
