"""What this feature gives to the bot."""

from provoco.chat.feature import Feature
from provoco.features.profile import commands

FEATURE = Feature(handlers=[commands])
