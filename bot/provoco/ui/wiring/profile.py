"""The leaderboard, and each player's record."""

from provoco.ui.feature import Feature
from provoco.ui.features import ratings as commands

FEATURE = Feature(handlers=[commands])
