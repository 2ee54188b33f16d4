"""What this feature gives to the bot."""

from provoco.chat.feature import Feature
from provoco.features.help import commands

FEATURE = Feature(handlers=[commands])
