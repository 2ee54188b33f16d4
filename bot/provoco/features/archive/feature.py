"""What this feature gives to the bot."""

from provoco.chat.feature import Feature
from provoco.features.archive.commands import exports, history, imports

FEATURE = Feature(handlers=[history, imports, exports])
