"""What this feature gives to the bot."""

from provoco.chat.feature import Feature
from provoco.features.admin.commands import admin, selftest

FEATURE = Feature(handlers=[admin, selftest])
