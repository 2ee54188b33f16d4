"""What every kind of competition shares."""

from provoco.base.actions.servers import SETTINGS_CHANGED
from provoco.chat.feature import Feature
from provoco.competition import actions, commands
from provoco.match.gateway import KEEP_THREADS_OPEN

FEATURE = Feature(
    handlers=[commands],
    hooks=[
        KEEP_THREADS_OPEN.use(actions.keep_cards_open),
        SETTINGS_CHANGED.use(actions.refresh_cards),
    ],
)
