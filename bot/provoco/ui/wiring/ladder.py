"""Join once, and always have a game."""

from provoco.core.ladders import LadderCompetition
from provoco.host import ladders as actions
from provoco.host.editing import MATCH_CHANGED
from provoco.host.places import SERVER_LEFT
from provoco.host.vacations import AVAILABILITY_CHANGED
from provoco.store.erasure import FORGET_PLAYER, Tables
from provoco.store.match_rows import COMPETITIONS
from provoco.ui.delivery import ladder_posts as posts
from provoco.ui.feature import Feature
from provoco.ui.features import ladders as commands
from provoco.ui.features.competition_games import BACK_BUTTON
from provoco.ui.panels import ladder_panel as panels
from provoco.ui.panels.sections import IN_GAMES, IN_HELP, IN_PROFILE, IN_STATUS

FEATURE = Feature(
    handlers=[commands, posts],
    jobs=actions.JOBS,
    hooks=[
        COMPETITIONS.use(LadderCompetition),
        MATCH_CHANGED.use(actions.match_changed),
        AVAILABILITY_CHANGED.use(actions.availability_changed),
        FORGET_PLAYER.use(actions.forget),
        SERVER_LEFT.use(actions.server_left),
        BACK_BUTTON.use(commands.back_button),
        IN_GAMES.use(panels.games_section),
        IN_PROFILE.use(panels.profile_section),
        IN_HELP.use(panels.help_section),
        IN_STATUS.use(panels.status_section),
    ],
    tables=Tables(
        erased=["ladder_members.player_id"], kept=["ladders.starter_id"], of_server=["ladders"]
    ),
)
