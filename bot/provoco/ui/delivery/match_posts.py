"""Delivers one event. Its message is worded from the match as it stands now."""

import contextlib
from collections import deque
from collections.abc import Callable
from dataclasses import replace
from typing import Any, NamedTuple

import discord

from provoco.core import places
from provoco.core.changes import Change, Kind, new_board
from provoco.core.match import Hold, Loss, Match, Status
from provoco.core.places import place_of
from provoco.core.times import DAY, Now
from provoco.host.editing import editing
from provoco.host.host import Host
from provoco.store import history, matches, moves, outbox, ratings
from provoco.store.outbox import OutboxEntry
from provoco.ui.delivery.discord_api import DiscordApi
from provoco.ui.delivery.failures import UNKNOWN_MESSAGE, NoChannel, is_final
from provoco.ui.messages import boards, cards, notices, wording
from provoco.ui.messages.scenes import replay_of
from provoco.ui.messages.screen import Screen
from provoco_engine import Side

Receipt = Callable[[Match, Now], Change]
"""What a delivery changes in its match."""


class OldBoard(NamedTuple):
    channel_id: int
    message_id: int
    words: str


class MatchPosts:
    def __init__(self, host: Host, api: DiscordApi) -> None:
        self._host, self._api = host, api
        self.old_boards: deque[OldBoard] = deque(maxlen=10_000)
        """Boards that should lose their buttons. This is best effort, so it isn't stored."""

    async def deliver(self, match_id: int, entry: OutboxEntry) -> None:
        match = await matches.get(self._host.db, match_id)
        send = {
            Kind.CARD: self._card,
            Kind.BOARD: self._board,
            Kind.REFRESH: self._refresh,
            Kind.HELD: self._whereabouts,
            Kind.MOVED: self._whereabouts,
            Kind.CHECK: self._check,
        }.get(entry.event.kind, self._notice)
        receipt = await send(match, entry)
        async with editing(self._host, match_id) as edit:
            await outbox.remove(edit.db, entry)
            was, place = place_of(match), place_of(edit.match)
            # The game may have lost its channel, or found another, while this was on its way.
            if receipt and (place.home_id, place.loss) == (was.home_id, was.loss):
                await edit.save(receipt(edit.match, edit.now))

    async def _card(self, match: Match, entry: OutboxEntry) -> Receipt | None:
        place = place_of(match)
        if place.card_id:
            await self._api.edit(place.home_id, place.card_id, await self._card_of(match))
        elif match.status is Status.CHALLENGE:
            await self._post_card(match, entry)
        return None

    async def _card_of(self, match: Match) -> Screen:
        return cards.card(
            match, self._host.now(), await ratings.changes_in(self._host.db, match.id)
        )

    async def _post_card(self, match: Match, entry: OutboxEntry) -> Match:
        card, yesterday = await self._card_of(match), self._host.now().wall - DAY
        if card.pings and await history.is_repeated(self._host.db, match, yesterday):
            card = cards.challenge(match, self._host.now(), ping=False)
        card_id = await self._api.send(place_of(match).home_id, card, f"{entry.nonce}c")
        return await self._amend_place(match, card_id=card_id)

    async def _board(self, match: Match, entry: OutboxEntry) -> Receipt | None:
        playing, serial = match.status is Status.PLAYING, entry.event.ref
        if serial != match.serial or (playing and Hold.BOARD not in match.holds):
            return None
        if place_of(match).channel_id is None:
            match = await self._find_channel(match, entry)
        place = place_of(match)
        assert place.channel_id is not None
        if place.loss and not playing:
            for side in Side:
                await self._reach(
                    match, side, notices.ended(match, side), f"{entry.nonce}{side[0]}"
                )
        if place.loss is Loss.DELETED:
            return None
        if place.loss is Loss.LOCKED:  # With Manage Threads, our post would get past the lock.
            await self._api.require_open(place.channel_id)
        told = self._host.now().downtime
        if playing:
            screen = await self._live_board(match)
        else:
            replay = await replay_of(self._host.db, match)
            changes = await ratings.changes_in(self._host.db, match.id)
            screen = boards.result(match, entry.event.side, replay, changes)
        try:
            board_id = await self._api.send(place.channel_id, screen, entry.nonce)
        except discord.HTTPException as error:
            if error.status not in (400, 413):
                raise
            # AutoMod may object to a name, or the files may be too large. Send neither.
            mentions = " ".join(map(wording.mention, screen.pings))
            headline = f"{mentions} {wording.title(match)} has a new board. Press Look to see it."
            bare = replace(screen, text="", attachments=(), headline=headline)
            board_id = await self._api.send(place.channel_id, bare, f"{entry.nonce}b")
        if place.board_id and place.board_id != board_id:
            self.old_boards.append(OldBoard(place.channel_id, place.board_id, place.board_words))
        words = boards.summary(match)
        return lambda match, now: places.board_delivered(
            replace(match, downtime_told=told), serial, board_id, words, now
        )

    async def _live_board(self, match: Match) -> Screen:
        times_seen = await moves.times_seen(self._host.db, match)
        return boards.board(match, self._host.now(), times_seen)

    async def _find_channel(self, match: Match, entry: OutboxEntry) -> Match:
        """Open a thread on the card, or else settle for the card's own channel."""
        if place_of(match).card_id is None:
            match = await self._post_card(match, entry)
        place = place_of(match)
        assert place.card_id is not None
        try:
            await self._api.open_thread(match, place.card_id)
        except discord.HTTPException as error:
            if not is_final(error):
                raise
            return await self._amend_place(match, channel_id=place.home_id)
        return await self._amend_place(match, channel_id=place.card_id)

    async def _amend_place(self, match: Match, **ids: Any) -> Match:
        async with editing(self._host, match.id) as edit:
            if "channel_id" in ids and await matches.under_way_in(edit.db, ids["channel_id"]):
                raise NoChannel(Loss.SHUT_OUT)
            place = replace(place_of(edit.match), **ids)
            await edit.save(Change(replace(edit.match, place=place)))
        return replace(match, place=place)

    async def _refresh(self, match: Match, entry: OutboxEntry) -> Receipt | None:
        place = place_of(match)
        shown = match.status is Status.PLAYING and Hold.BOARD not in match.holds
        if not (shown and place.channel_id and place.board_id):
            return None
        try:
            await self._api.edit(place.channel_id, place.board_id, await self._live_board(match))
        except discord.NotFound as error:
            if error.code != UNKNOWN_MESSAGE:
                raise
            return lambda latest, now: (
                new_board(latest, now) if latest.serial == match.serial else Change(latest)
            )
        return None

    async def _notice(self, match: Match, entry: OutboxEntry) -> Receipt | None:
        now, place, kind = self._host.now(), place_of(match), entry.event.kind
        screen = notices.notice(match, entry.event, now)
        if not (screen and place.channel_id) or place.loss:
            return None
        by_dm = [player for player in screen.pings if player.settings.pings == "dm"]
        if not (by_dm and await self._api.send_privately(by_dm[0], screen, entry.nonce)):
            await self._api.send(place.channel_id, screen, entry.nonce)
        if kind is not Kind.REMINDER:
            return None
        return lambda match, _: Change(replace(match, downtime_told=now.downtime))

    async def _whereabouts(self, match: Match, entry: OutboxEntry) -> Receipt | None:
        assert entry.event.side is not None
        word = notices.held if entry.event.kind is Kind.HELD else notices.moved
        if screen := word(match, entry.event.side):
            await self._reach(match, entry.event.side, screen, entry.nonce)
        return None

    async def _reach(self, match: Match, side: Side, screen: Screen, nonce: str) -> None:
        """Tell a player by DM, or failing that beside the card, or failing that not at all."""
        if not await self._api.send_privately(match.player(side), screen, nonce):
            with contextlib.suppress(discord.Forbidden, discord.NotFound):
                await self._api.send(place_of(match).home_id, screen, nonce)

    async def _check(self, match: Match, _: OutboxEntry) -> Receipt | None:
        channel_id = place_of(match).channel_id
        if match.status is not Status.PLAYING or channel_id is None:
            return None
        channel = await self._api.require_open(channel_id)
        if isinstance(channel, discord.Thread) and channel.archived:
            try:
                await self._api.reopen(channel)
            except discord.HTTPException as error:
                if not is_final(error):  # If it is, the next post reopens the thread.
                    raise
        return lambda match, _: places.try_again(match)
