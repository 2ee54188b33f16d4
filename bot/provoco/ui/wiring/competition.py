"""What every kind of competition shares."""

from provoco.host import competitions
from provoco.ui.feature import Feature
from provoco.ui.features import competition_games
from provoco.ui.gateway.channel_monitor import KEEP_THREADS_OPEN

FEATURE = Feature(
    handlers=[competition_games],
    hooks=[KEEP_THREADS_OPEN.use(competitions.keep_cards_open)],
)
