"""A moderator's commands."""

from provoco.ui.feature import Feature
from provoco.ui.features.admin import commands, selftest

FEATURE = Feature(handlers=[commands, selftest])
