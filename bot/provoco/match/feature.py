"""What every game needs, from its challenge to its result."""

from provoco.base.actions import servers
from provoco.base.runtime.deliveries import POST_GIVEN_UP
from provoco.base.runtime.scheduler import Loop
from provoco.base.store.database import Queue
from provoco.base.store.erasure import EXPIRE, FORGET_PLAYER, Tables
from provoco.chat.feature import Feature
from provoco.chat.requests.replies import ANSWER_ARRIVED, ANSWER_FAILED
from provoco.chat.requests.request import EXPLAIN_REFUSAL, HANDLER_BROKE
from provoco.match.actions import answers, computer, play, ratings, receipts, timer, trial_moves
from provoco.match.actions.challenges import count_withdrawal
from provoco.match.actions.editing import MATCH_CHANGED
from provoco.match.actions.timer import MATCH_DUE
from provoco.match.actions.vacations import start_in_place_of_reminder
from provoco.match.commands import (
    challenges,
    from_here,
    moves,
    my_games,
    notes,
    plans,
    practice,
    resign_and_offers,
    sharing,
    taps,
    vacation,
    viewer,
    watch,
)
from provoco.match.panels.game_taps import GameTaps, MoveTaps
from provoco.match.panels.move_entry import PANELS
from provoco.match.posts import boards, cards, channels, notices, reminders
from provoco.match.rules.kinds import BetweenPeople, Imported, Practice
from provoco.match.store import erasure, guesses, spectators
from provoco.match.store.match_rows import MATCH_KINDS

FEATURE = Feature(
    handlers=[
        challenges,
        moves,
        my_games,
        notes,
        plans,
        practice,
        resign_and_offers,
        sharing,
        from_here,
        taps,
        vacation,
        viewer,
        watch,
        boards,
        cards,
        channels,
        notices,
        reminders,
    ],
    jobs=[
        *timer.JOBS,
        *servers.JOBS,
        Loop("computer", computer.catch_up, queue=Queue.COMPUTER, retries=[computer.WORK]),
    ],
    hooks=[
        *map(MATCH_KINDS.use, (BetweenPeople, Practice, Imported)),
        *map(PANELS.use, (MoveTaps, GameTaps)),
        MATCH_CHANGED.use(guesses.match_changed),
        MATCH_CHANGED.use(spectators.match_changed),
        MATCH_CHANGED.use(ratings.match_changed),
        MATCH_CHANGED.use(count_withdrawal),
        MATCH_CHANGED.use(computer.match_changed),
        MATCH_DUE.use(start_in_place_of_reminder),
        POST_GIVEN_UP.use(receipts.given_up),
        ANSWER_FAILED.use(answers.failed),
        ANSWER_ARRIVED.use(answers.arrived),
        HANDLER_BROKE.use(trial_moves.after_failure),
        EXPLAIN_REFUSAL.use(moves.explain_refusal),
        FORGET_PLAYER.use(play.forget),
        EXPIRE.use(erasure.expire),
    ],
    tables=Tables(
        erased=[
            "matches.importer_id",
            "notes.player_id",
            "guesses.player_id",
            "spectators.player_id",
            "challenge_pings.player_id",
            "blocks.player_id",
            "blocks.blocked_id",
            "erased_blocks.player_id",
            "erased_challenges.player_id",
            "vacations.player_id",
            "ratings.player_id",
            "rating_changes.player_id",
        ],
        kept=[
            "matches.white_id",
            "matches.black_id",
            "matches.moderator_id",
            "addressees.player_id",
        ],
        of_server=["matches", "challenge_pings", "ratings", "channels", "outbox", "servers"],
    ),
)
