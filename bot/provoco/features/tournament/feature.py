"""What this feature gives to the bot."""

from provoco.base.store.erasure import FORGET_PLAYER, Tables
from provoco.chat.feature import Feature
from provoco.competition.actions import ENTRANTS
from provoco.competition.hooks import BACK_BUTTON
from provoco.features.tournament import actions, posts
from provoco.features.tournament.commands import card, creating, entrants
from provoco.features.tournament.rules.tournaments import TournamentCompetition
from provoco.match.actions.editing import MATCH_CHANGED
from provoco.match.actions.places import SERVER_LEFT
from provoco.match.store.match_rows import COMPETITIONS

FEATURE = Feature(
    handlers=[creating, card, entrants, posts],
    jobs=actions.JOBS,
    hooks=[
        COMPETITIONS.use(TournamentCompetition),
        MATCH_CHANGED.use(actions.match_changed),
        ENTRANTS.use(actions.entrants),
        FORGET_PLAYER.use(actions.forget),
        SERVER_LEFT.use(actions.server_left),
        BACK_BUTTON.use(card.back_button),
    ],
    tables=Tables(
        kept=["entrants.player_id", "tournaments.organiser_id", "tournaments.called_off_by"],
        of_server=["tournaments"],
    ),
)
