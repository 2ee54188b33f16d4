"""What every game needs, from its challenge to its result."""

from provoco.core.match_kinds import BetweenPeople, Imported, Practice
from provoco.host import answers, computer, play, ratings, receipts, servers, timer, trial_moves
from provoco.host.challenges import count_withdrawal
from provoco.host.deliveries import POST_GIVEN_UP
from provoco.host.editing import MATCH_CHANGED
from provoco.host.scheduler import Loop
from provoco.host.timer import MATCH_DUE
from provoco.host.vacations import start_in_place_of_reminder
from provoco.store import guesses, match_erasure
from provoco.store.database import Queue
from provoco.store.erasure import EXPIRE, FORGET_PLAYER, Tables
from provoco.store.match_rows import MATCH_KINDS
from provoco.ui.delivery import board_posts, card_posts, channel_posts, match_posts, reminder_posts
from provoco.ui.feature import Feature
from provoco.ui.features import (
    challenges,
    export_and_share,
    from_here,
    moves,
    my_games,
    notes,
    plans,
    practice,
    resign_and_offers,
    taps,
    vacation,
    viewer,
    watch,
)
from provoco.ui.interactions.replies import ANSWER_ARRIVED, ANSWER_FAILED
from provoco.ui.interactions.request import EXPLAIN_REFUSAL, HANDLER_BROKE
from provoco.ui.panels.game_taps import GameTaps, MoveTaps
from provoco.ui.panels.move_entry import PANELS

FEATURE = Feature(
    handlers=[
        challenges,
        moves,
        my_games,
        notes,
        plans,
        practice,
        resign_and_offers,
        export_and_share,
        from_here,
        taps,
        vacation,
        viewer,
        watch,
        board_posts,
        card_posts,
        channel_posts,
        match_posts,
        reminder_posts,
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
        EXPIRE.use(match_erasure.expire),
    ],
    tables=Tables(
        erased=[
            "matches.importer_id",
            "notes.player_id",
            "guesses.player_id",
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
