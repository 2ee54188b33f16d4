"""What this feature gives to the bot."""

from provoco.base.store.erasure import FORGET_PLAYER, Tables
from provoco.chat.feature import Feature
from provoco.chat.requests.sections import IN_GAMES, IN_HELP, IN_PROFILE, IN_STATUS
from provoco.competition.hooks import BACK_BUTTON
from provoco.features.ladder import actions, commands, panels, posts
from provoco.features.ladder.rules import LadderCompetition
from provoco.match.actions.editing import MATCH_CHANGED
from provoco.match.actions.places import SERVER_LEFT
from provoco.match.actions.vacations import AVAILABILITY_CHANGED
from provoco.match.store.match_rows import COMPETITIONS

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
