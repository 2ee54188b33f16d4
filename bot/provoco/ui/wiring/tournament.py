"""Round robins."""

from provoco.core.tournaments import TournamentCompetition
from provoco.host import tournaments as actions
from provoco.host.editing import MATCH_CHANGED
from provoco.host.moderation import ENTRANTS
from provoco.host.places import SERVER_LEFT
from provoco.store.erasure import FORGET_PLAYER, Tables
from provoco.store.match_rows import COMPETITIONS
from provoco.ui.delivery import tournament_posts as posts
from provoco.ui.feature import Feature
from provoco.ui.features import tournaments as commands
from provoco.ui.features.competition_games import BACK_BUTTON

FEATURE = Feature(
    handlers=[commands, posts],
    jobs=actions.JOBS,
    hooks=[
        COMPETITIONS.use(TournamentCompetition),
        MATCH_CHANGED.use(actions.match_changed),
        ENTRANTS.use(actions.entrants),
        FORGET_PLAYER.use(actions.forget),
        SERVER_LEFT.use(actions.server_left),
        BACK_BUTTON.use(commands.back_button),
    ],
    tables=Tables(
        kept=["entrants.player_id", "tournaments.organiser_id", "tournaments.called_off_by"],
        of_server=["tournaments"],
    ),
)
