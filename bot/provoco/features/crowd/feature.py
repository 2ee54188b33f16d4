"""What this feature gives to the bot."""

from provoco.base.rules.times import HOUR
from provoco.base.runtime.scheduler import Loop
from provoco.base.store.erasure import FORGET_PLAYER, Tables
from provoco.chat.feature import Feature
from provoco.competition.hooks import WEEKS_BUTTON
from provoco.features.crowd import actions, commands, panels, posts, screens
from provoco.features.crowd.rules import CrowdGame
from provoco.match.actions.editing import MATCH_CHANGED
from provoco.match.actions.fair_play import OWN_GAMES
from provoco.match.actions.timer import MATCH_DUE
from provoco.match.panels.move_entry import PANELS
from provoco.match.screens.extras import MOVE_REMARKS, PRESENTERS
from provoco.match.store.match_rows import MATCH_KINDS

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
