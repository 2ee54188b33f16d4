"""Posts a match's boards and its result, and tidies the boards that are out of date."""

import contextlib
from dataclasses import replace
from functools import partial

import discord

from provoco.base.rules.place import ChannelProblem, Place
from provoco.base.rules.players import COMPUTER
from provoco.base.runtime.host import Host
from provoco.chat.delivery.deliverers import Delivery
from provoco.chat.delivery.discord_api import DiscordApi
from provoco.chat.delivery.failures import (
    DISCORD_ERRORS,
    UNKNOWN_MESSAGE,
    UPLOADS_LIMITED,
    problem_from,
)
from provoco.chat.screens.screen import Screen
from provoco.match.actions import handicaps
from provoco.match.actions.receipts import Receipt
from provoco.match.posts import cards, game_threads
from provoco.match.posts.for_match import delivers_for_match
from provoco.match.rules import places
from provoco.match.rules.match import Excerpt, Match, PostedBoard, place_of
from provoco.match.rules.post_kinds import AddReplay, NewBoard, Refresh
from provoco.match.rules.state import Hold, Status
from provoco.match.screens import boards
from provoco.match.screens.board_text import BoardContents, summary
from provoco.match.screens.extras import MOVE_REMARKS, RESULT_LINES, buttons_for, presenter_for
from provoco.match.screens.scenes import replay_of
from provoco.match.store import matches, moves, ratings
from provoco_engine import Side
from provoco_engine.text import Text

REFUSED_CONTENT = (400, 413)  # AutoMod may object to a name, or the files may be too large.


@delivers_for_match(NewBoard)
async def post_board(delivery: Delivery[NewBoard], match: Match) -> Receipt | None:
    api, host = delivery.api, delivery.host
    if not places.awaits_board(match, delivery.post.serial):
        return None
    if place_of(match).channel_id is None:
        match = await cards.with_card(api, match, delivery.nonce)
        match = await game_threads.find_channel(api, match, delivery.nonce)
    if match.waits_for(COMPUTER):
        return None  # The board with its answer will tell of both moves.
    if place_of(match).problem and not await _may_try_lost_channel(api, place_of(match)):
        return None
    downtime, told = host.now().downtime, match.board.moves_told
    untold = await moves.after(host.db, match, told or 0)
    board_id = await _send(delivery, match, await _contents(api, match, untold, told is None))
    if match.board.message_id not in (None, board_id):
        delivery.do_when_idle(partial(_retire, api, match.id, place_of(match), match.board))
    return lambda latest, now: places.board_delivered(
        replace(latest, downtime_told=downtime), match, board_id, now, untold
    )


@delivers_for_match(Refresh)
async def refresh_board(delivery: Delivery[Refresh], match: Match) -> Receipt | None:
    return await update_board(delivery.api, match, redraw=False)


async def update_board(api: DiscordApi, match: Match, redraw: bool) -> Receipt | None:
    place, board = place_of(match), match.board
    shown = match.status is Status.PLAYING and Hold.BOARD not in match.holds
    if not (shown and place.channel_id and board.message_id):
        return None
    contents = await _contents(api, match, board.moves, board.is_first)
    screen, edit = await _screen(api.host, match, contents), api.redraw if redraw else api.edit
    try:
        await edit(place, place.channel_id, board.message_id, screen)
    except discord.NotFound as error:
        if error.code != UNKNOWN_MESSAGE:
            raise
        return lambda latest, now: places.board_deleted(latest, match, now)
    return None


@delivers_for_match(AddReplay)
async def add_replay(delivery: Delivery[AddReplay], match: Match) -> None:
    api, place, board = delivery.api, place_of(match), match.board
    if delivery.post.serial == match.serial and place.channel_id and board.message_id:
        contents = await _contents(api, match, board.moves, board.is_first)
        replay = replay_of(match, await moves.of_match(delivery.db, match))
        result, where = (
            await _screen(api.host, match, contents),
            (place, place.channel_id, board.message_id),
        )
        try:
            await api.replace_body(*where, boards.with_replay(result, replay))
        except discord.HTTPException as error:
            if error.code != UPLOADS_LIMITED:
                raise
            await api.edit(*where, result)  # Its words may have grown too.


async def _retire(api: DiscordApi, match_id: int, place: Place, board: PostedBoard) -> None:
    """Take the buttons and the clocks off a board that a newer one has followed."""
    assert place.channel_id and board.message_id
    where = place, place.channel_id, board.message_id
    with contextlib.suppress(*DISCORD_ERRORS, matches.NoSuchGame):
        match = await matches.get(api.host.db, match_id)  # A name may have been erased since.
        contents = await _contents(api, match, board.moves, board.is_first)
        try:
            await api.edit(*where, Screen(summary(match, contents)))
        except discord.HTTPException as error:
            if error.status not in REFUSED_CONTENT or not board.is_first:
                raise
            await api.edit(*where, Screen(summary(match, contents, names=False)))


async def _contents(api: DiscordApi, match: Match, told: Excerpt, is_first: bool) -> BoardContents:
    db = api.host.db
    competition = await cards.competition_place(api, match) if is_first else None
    told, remarks = await moves.with_positions(db, match, told), dict[int, Text]()
    for remarks_on in db.hooks[MOVE_REMARKS]:
        remarks |= await remarks_on(db, match, told)
    return BoardContents(told, remarks, is_first, competition, buttons_for(db.hooks, match))


async def _may_try_lost_channel(api: DiscordApi, place: Place) -> bool:
    assert place.channel_id is not None
    # With Manage Threads, our post would get past the lock.
    if place.problem is ChannelProblem.LOCKED:
        await api.require_open(place.channel_id)
    return place.problem is not ChannelProblem.DELETED


async def _screen(
    host: Host, match: Match, contents: BoardContents, ended_by: Side | None = None
) -> Screen:
    db = host.db
    if presenter := presenter_for(host.hooks, match):
        return await presenter.board(host, match, contents)
    if match.status is Status.PLAYING:
        if not contents.moves.moves:
            contents = contents._replace(standing_on=await moves.latest(db, match))
        return boards.board(match, contents, host.now(), await moves.times_seen(db, match))
    last_lines = [await line(db, match) for line in host.hooks[RESULT_LINES]]
    changes = await ratings.changes_in(db, match.id)
    offers_handicap = await handicaps.would_suit(db, match)
    return boards.result(match, contents, ended_by, changes, last_lines, offers_handicap)


async def _send(delivery: Delivery[NewBoard], match: Match, contents: BoardContents) -> int:
    api, place, nonce = delivery.api, place_of(match), delivery.nonce
    screen = await _screen(api.host, match, contents, delivery.post.side)
    assert place.channel_id is not None
    try:
        return await api.send(place, place.channel_id, screen, nonce)
    except discord.HTTPException as error:
        if error.status not in REFUSED_CONTENT or problem_from(error) is ChannelProblem.THREAD_CAP:
            raise
    return await api.send(
        place, place.channel_id, boards.bare(match, contents, screen), f"{nonce}b"
    )
