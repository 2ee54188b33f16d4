"""A minute's lesson in each game."""

from provoco.ui.feature import Feature
from provoco.ui.features import lessons as commands
from provoco.ui.panels.lesson_panel import LessonPanel
from provoco.ui.panels.move_entry import PANELS

FEATURE = Feature(handlers=[commands], hooks=[PANELS.use(LessonPanel)])
