"""What this feature gives to the bot."""

from provoco.chat.feature import Feature
from provoco.features.account.commands import privacy, settings

FEATURE = Feature(handlers=[settings, privacy])
