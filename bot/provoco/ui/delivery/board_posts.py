"""Posts a match's boards and its result, and tidies the boards that are out of date."""

import contextlib
from collections import deque
from dataclasses import replace
from typing import NamedTuple

import discord

from provoco.core import places
from provoco.core.changes import Change, new_board
from provoco.core.match import Hold, Loss, Match, Place, Status
from provoco.core.places import place_of
from provoco.host.deliveries import Receipt
from provoco.host.host import Host
from provoco.store import moves, ratings
from provoco.store.outbox import OutboxEntry
from provoco.ui.delivery.card_posts import CardPosts
from provoco.ui.delivery.discord_api import DiscordApi
from provoco.ui.delivery.failures import DISCORD_ERRORS, UNKNOWN_MESSAGE, loss_from
from provoco.ui.messages import boards, notices
from provoco.ui.messages.scenes import replay_of, scene_of
from provoco.ui.messages.screen import Attachment, Screen
from provoco_engine import Side

REFUSED_CONTENT = (400, 413)  # AutoMod may object to a name, or the files may be too large.


class OldBoard(NamedTuple):
    place: Place
    channel_id: int
    message_id: int
    screen: Screen


class BoardPosts:
    def __init__(self, host: Host, api: DiscordApi, cards: CardPosts) -> None:
        self._host, self._api, self._cards = host, api, cards
        self.old: deque[OldBoard] = deque(maxlen=10_000)
        """Boards that should lose their buttons. This is best effort, so it isn't stored."""

    async def post(self, match: Match, entry: OutboxEntry) -> Receipt | None:
        if not places.awaits_board(match, entry.event.serial):
            return None
        if place_of(match).channel_id is None:
            match = await self._cards.find_channel(match, entry.nonce)
        if place_of(match).loss and not await self._may_try_lost_channel(match, entry.nonce):
            return None
        downtime = self._host.now().downtime
        board_id = await self._send(match, await self._screen(match, entry.event.side), entry.nonce)
        self._retire_previous(match, board_id)
        return lambda latest, now: places.board_delivered(
            replace(latest, downtime_told=downtime), match, board_id, now
        )

    async def refresh(self, match: Match, _: OutboxEntry) -> Receipt | None:
        place = place_of(match)
        shown = match.status is Status.PLAYING and Hold.BOARD not in match.holds
        if not (shown and place.channel_id and place.board_id):
            return None
        try:
            await self._api.edit(place, place.channel_id, place.board_id, await self._screen(match))
        except discord.NotFound as error:
            if error.code != UNKNOWN_MESSAGE:
                raise
            return lambda latest, now: (
                new_board(latest, now) if latest.serial == match.serial else Change(latest)
            )
        return None

    async def add_replay(self, match: Match, entry: OutboxEntry) -> Receipt | None:
        place = place_of(match)
        if entry.event.serial == match.serial and place.channel_id and place.board_id:
            # An edit replaces every file that it doesn't name, so the board goes again too.
            files = [Attachment.of(scene_of(match)), await replay_of(self._host.db, match)]
            await self._api.replace_files(place, place.channel_id, place.board_id, files)
        return None

    async def tidy(self, board: OldBoard) -> None:
        with contextlib.suppress(*DISCORD_ERRORS):
            await self._api.edit(board.place, board.channel_id, board.message_id, board.screen)

    async def _may_try_lost_channel(self, match: Match, nonce: str) -> bool:
        """A result that may not get there is also told to each player."""
        place = place_of(match)
        assert place.channel_id is not None
        for side in Side if match.status is Status.OVER else ():
            ended = notices.ended(match, side)
            await self._api.reach(match.player(side), place, ended, f"{nonce}{side[0]}")
        if place.loss is Loss.LOCKED:  # With Manage Threads, our post would get past the lock.
            await self._api.require_open(place.channel_id)
        return place.loss is not Loss.DELETED

    async def _screen(self, match: Match, ended_by: Side | None = None) -> Screen:
        db = self._host.db
        if match.status is Status.PLAYING:
            return boards.board(match, self._host.now(), await moves.times_seen(db, match))
        changes = await ratings.changes_in(db, match.id)
        return boards.result(match, ended_by, changes)

    async def _send(self, match: Match, screen: Screen, nonce: str) -> int:
        place = place_of(match)
        assert place.channel_id is not None
        try:
            return await self._api.send(place, place.channel_id, screen, nonce)
        except discord.HTTPException as error:
            if error.status not in REFUSED_CONTENT or loss_from(error) is Loss.THREAD_CAP:
                raise
        return await self._api.send(
            place, place.channel_id, boards.bare(match, screen), f"{nonce}b"
        )

    def _retire_previous(self, match: Match, new_board_id: int) -> None:
        place = place_of(match)
        if place.channel_id and place.board_id and place.board_id != new_board_id:
            self.old.append(
                OldBoard(place, place.channel_id, place.board_id, boards.old_board(match))
            )
