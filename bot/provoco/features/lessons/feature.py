"""What this feature gives to the bot."""

from provoco.chat.feature import Feature
from provoco.features.lessons import commands
from provoco.features.lessons.panels import LessonPanel
from provoco.match.panels.move_entry import PANELS

FEATURE = Feature(handlers=[commands], hooks=[PANELS.use(LessonPanel)])
