"""Puzzles at one's own level, and a server's daily puzzle."""

from provoco.host import daily_puzzles
from provoco.store.erasure import Tables
from provoco.ui.delivery import puzzle_posts as posts
from provoco.ui.feature import Feature
from provoco.ui.features import puzzles as commands
from provoco.ui.panels import puzzle_sections as sections
from provoco.ui.panels.move_entry import PANELS
from provoco.ui.panels.sections import IN_HELP, IN_PROFILE, IN_STATUS
from provoco.ui.panels.solving import PuzzleTaps

FEATURE = Feature(
    handlers=[commands, posts],
    jobs=daily_puzzles.JOBS,
    hooks=[
        PANELS.use(PuzzleTaps),
        IN_HELP.use(sections.help_section),
        IN_PROFILE.use(sections.profile_section),
        IN_STATUS.use(sections.status_section),
    ],
    tables=Tables(
        erased=[
            "puzzle_attempts.player_id",
            "puzzles_seen.player_id",
            "puzzle_levels.player_id",
            "daily_streaks.player_id",
        ],
        of_server=["daily_schedules", "daily_posts", "daily_streaks"],
    ),
)
