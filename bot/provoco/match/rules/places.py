"""A match and its channel: boards arriving there, and the channel being lost."""

from collections.abc import Iterable
from dataclasses import replace
from enum import Enum, auto

from provoco.base.rules.place import ChannelProblem, Place
from provoco.base.rules.posts import Post
from provoco.base.rules.powers import Actor, Power
from provoco.base.rules.times import DAY, GRACE, HOUR, Now
from provoco.match.rules import challenges
from provoco.match.rules.changes import Change, finish, new_board, with_holds
from provoco.match.rules.match import Excerpt, Match, PostedBoard, place_of
from provoco.match.rules.play import both_have_moved
from provoco.match.rules.post_kinds import (
    AddReplay,
    ArchiveThread,
    BoardByDm,
    Card,
    ChallengeNotPosted,
    ChannelChanged,
    ChannelLost,
    CheckChannel,
    NewBoard,
    Reminder,
    TakenBack,
)
from provoco.match.rules.state import Ending, Hold, Result, Status
from provoco_engine import Side
from provoco_engine.errors import Refusal
from provoco_engine.text import Text

CLOSE_AFTER = 30 * DAY
TRY_AGAIN_AFTER = 6 * HOUR
ARCHIVE_AFTER = 23 * HOUR  # Buttons may fail in an archived thread, so Rematch gets most of a day.


class ChannelState(Enum):
    """How a channel looks from the gateway, if it isn't plainly lost."""

    USABLE = auto()
    UNKNOWN = auto()  # Only asking can tell, since an archived thread isn't in the cache.


def awaits_board(match: Match, serial: int) -> bool:
    """Whether the board or result with this serial is the newest, and is still to be posted."""
    delivered = match.status is Status.PLAYING and Hold.BOARD not in match.holds
    return serial == match.serial and not delivered


def board_delivered(
    match: Match, shown: Match, board_id: int, now: Now, told: Excerpt | None = None
) -> Change[Match]:
    """`shown` is the match as it stood on that board, and `told` the moves that it told of."""
    told, is_first = told or Excerpt(last=shown.moves_played), shown.board.moves_told is None
    match = replace(match, board=PostedBoard(board_id, told, is_first, shown.moves_played))
    if shown.serial != match.serial:
        return Change(match)
    if match.status is not Status.PLAYING:
        return Change(match, _after_the_result(match))
    match = replace(match, place=replace(place_of(match), problem=None), expires_at=None)
    change = Change(with_holds(match, match.holds_after_board, now))
    by_dm = match.player(match.position.turn).settings.pings == "dm"
    return change.and_post(BoardByDm(serial=match.serial)) if by_dm else change


def board_deleted(match: Match, shown: Match, now: Now) -> Change[Match]:
    """Someone deleted the newest board, so the next one must list its moves again."""
    if match.board.is_first:
        match = replace(match, board=replace(match.board, moves_told=None))
    else:
        match = match.rewound(match.board.moves.first - 1)
    return new_board(match, now) if match.serial == shown.serial else Change(match)


def _after_the_result(match: Match) -> tuple[Post, ...]:
    place = place_of(match)
    chores: list[Post] = []
    if both_have_moved(match):
        chores.append(AddReplay(serial=match.serial))
    if place.channel_id != place.parent_id:
        chores.append(ArchiveThread(delay=ARCHIVE_AFTER))
    return tuple(chores)


def hold_without_channel(match: Match, problem: ChannelProblem, now: Now) -> Change[Match]:
    """Hold a game whose channel can't be used, and tell its players the first time."""
    if match.status is not Status.PLAYING:
        return Change(match)
    place = place_of(match)
    posts: list[Post] = [] if place.problem else [ChannelLost()]
    if problem is not ChannelProblem.DELETED:
        posts.append(NewBoard(serial=match.serial, delay=TRY_AGAIN_AFTER))
    closes_at = match.expires_at or now.after(CLOSE_AFTER)
    match = replace(match, place=replace(place, problem=problem), expires_at=closes_at)
    return Change(with_holds(match, match.holds | {Hold.BOARD, Hold.NO_CHANNEL}, now), tuple(posts))


def undelivered(
    match: Match, post: Post, problem: ChannelProblem | None, now: Now
) -> Change[Match]:
    """React to a post that was given up. No clock runs on a player whom we can't reach."""
    if isinstance(post, Card) and match.status is Status.CHALLENGE and not place_of(match).card_id:
        return Change(challenges.close(match, Ending.NO_CHANNEL).match, (ChallengeNotPosted(),))
    if isinstance(post, NewBoard) and post.serial == match.serial:
        return hold_without_channel(match, problem or ChannelProblem.SHUT_OUT, now)
    if isinstance(post, TakenBack):
        return Change(match.rewound(post.moves_kept))
    was_reminder = isinstance(post, Reminder) and post.serial == match.serial
    was_check = isinstance(post, CheckChannel) and post.channel_id == place_of(match).channel_id
    if problem and (was_reminder or was_check):
        return hold_without_channel(match, problem, now)
    return Change(match)


def channel_seen(match: Match, seen: ChannelProblem | ChannelState, now: Now) -> Change[Match]:
    if seen is ChannelState.USABLE:
        return try_again(match)
    if seen is ChannelState.UNKNOWN:
        return Change(match, (CheckChannel(channel_id=place_of(match).channel_id or 0),))
    return hold_without_channel(match, seen, now)


def has_changed(place: Place, seen: ChannelProblem | ChannelState) -> bool:
    return place.problem is not ChannelProblem.DELETED and seen is not (
        place.problem or ChannelState.USABLE
    )


def try_again(match: Match) -> Change[Match]:
    """The channel looks usable again. The game goes on once a board has arrived there."""
    lost = match.status is Status.PLAYING and place_of(match).problem
    return Change(match, (NewBoard(serial=match.serial),) if lost else ())


def relocate(match: Match, actor: Actor, place: Place, now: Now) -> Change[Match]:
    was = place_of(match)
    if match.status is not Status.PLAYING or was.problem is None:
        raise Refusal(
            Text("Game #{number} isn't waiting for a channel. Find it in /watch.", number=match.id)
        )
    if not actor.may(Power.CONTINUE_ANY_GAME):
        if match.kind.everyone_plays:
            actor.require(Power.START)
        else:
            match.acting_side(actor.player)
    if match.competition and place.parent_id != was.parent_id:
        match = match.in_competition(replace(match.competition, name=""))
    # Tell the others whatever their settings, since their clock may run in a new place.
    others = (side for side in Side if side is not match.side_of(actor.player))
    return _moved(match, place, others, now)


def rehome(match: Match, place: Place, now: Now) -> Change[Match]:
    if match.status is not Status.PLAYING or place_of(match).problem is not ChannelProblem.DELETED:
        return Change(match)
    pinged_by_board = match.position.turn if match.mover.settings.pings != "off" else None
    return _moved(match, place, (side for side in Side if side is not pinged_by_board), now)


def _moved(match: Match, place: Place, told: Iterable[Side], now: Now) -> Change[Match]:
    news = [ChannelChanged(side=side) for side in told if match.kind.has_clocks]
    if place.channel_id != place_of(match).channel_id:  # The boards there list every move again.
        match = replace(match, board=PostedBoard())
    match = replace(match, place=place, expires_at=None, holds=match.holds - {Hold.NO_CHANNEL})
    return new_board(match, now).and_post(*news, Card(chore=True))


def outage(match: Match, unavailable: bool, now: Now) -> Change[Match]:
    if match.status is not Status.PLAYING:
        return Change(match)
    if not unavailable:
        return Change(with_holds(match, match.holds - {Hold.OUTAGE}, now))
    began = now.earlier(GRACE)  # We hear of it some time after it begins.
    return Change(with_holds(match, match.holds | {Hold.OUTAGE}, began))


def bot_removed(match: Match, now: Now) -> Change[Match]:
    """Close a game or a challenge. Nothing can be posted about it."""
    if match.status is Status.CHALLENGE:
        return Change(challenges.close(match, Ending.BOT_REMOVED).match)
    if match.status is Status.PLAYING:
        return Change(finish(match, Result(Ending.BOT_REMOVED), now).match)
    return Change(match)
