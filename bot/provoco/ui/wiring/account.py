"""A person's settings, blocks and erasure."""

from provoco.ui.feature import Feature
from provoco.ui.features import privacy, settings

FEATURE = Feature(handlers=[settings, privacy])
