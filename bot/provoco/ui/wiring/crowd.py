"""A whole server plays the computer, by votes."""

from provoco.core.crowd import CrowdGame
from provoco.core.times import HOUR
from provoco.host import crowd as actions
from provoco.host.editing import MATCH_CHANGED
from provoco.host.fair_play import OWN_GAMES
from provoco.host.scheduler import Loop
from provoco.host.timer import MATCH_DUE
from provoco.store.erasure import FORGET_PLAYER, Tables
from provoco.store.match_rows import MATCH_KINDS
from provoco.ui.delivery import crowd_posts as posts
from provoco.ui.feature import Feature
from provoco.ui.features import crowd as commands
from provoco.ui.features.competition_games import WEEKS_BUTTON
from provoco.ui.messages import crowd_boards as screens
from provoco.ui.messages.extras import MOVE_REMARKS, PRESENTERS
from provoco.ui.panels import vote_panel as panels
from provoco.ui.panels.move_entry import PANELS

FEATURE = Feature(
    handlers=[commands, posts],
    jobs=[Loop("crowds", actions.look_for_boards, first_after=HOUR)],
    hooks=[
        MATCH_KINDS.use(CrowdGame),
        PRESENTERS.use(panels.CrowdPresenter()),
        PANELS.use(panels.VoteTaps),
        MATCH_CHANGED.use(actions.match_changed),
        MATCH_DUE.use(actions.close_vote_if_due),
        OWN_GAMES.use(actions.games_of),
        FORGET_PLAYER.use(actions.forget),
        MOVE_REMARKS.use(screens.remarks),
        WEEKS_BUTTON.use(screens.vote_button),
    ],
    tables=Tables(erased=["followers.player_id"], kept=["matches.starter_id"]),
)
