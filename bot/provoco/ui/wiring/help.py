"""Where a newcomer starts."""

from provoco.ui.feature import Feature
from provoco.ui.features import help as commands

FEATURE = Feature(handlers=[commands])
