"""What this feature gives to the bot."""

from provoco.base.store.erasure import Tables
from provoco.chat.feature import Feature
from provoco.chat.requests.sections import IN_HELP, IN_PROFILE, IN_STATUS
from provoco.features.puzzles import commands, posts
from provoco.features.puzzles.actions import daily
from provoco.features.puzzles.panels import sections
from provoco.features.puzzles.panels.solving import PuzzleTaps
from provoco.match.panels.move_entry import PANELS

FEATURE = Feature(
    handlers=[commands, posts],
    jobs=daily.JOBS,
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
