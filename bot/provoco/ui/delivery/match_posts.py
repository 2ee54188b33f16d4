"""Delivers a match's events. Each message is worded from the match as it stands now."""

from dataclasses import replace

import discord

from provoco.core import places
from provoco.core.changes import Change
from provoco.core.events import Kind
from provoco.core.match import Match, Status
from provoco.core.places import place_of
from provoco.host import deliveries
from provoco.host.deliveries import Receipt
from provoco.host.host import Host
from provoco.store import matches
from provoco.store.outbox import OutboxEntry
from provoco.ui.delivery.board_posts import BoardPosts
from provoco.ui.delivery.card_posts import CardPosts
from provoco.ui.delivery.discord_api import DiscordApi
from provoco.ui.delivery.failures import is_final
from provoco.ui.messages import notices


class MatchPosts:
    def __init__(self, host: Host, api: DiscordApi) -> None:
        self._host, self._api = host, api
        self._cards = CardPosts(host, api)
        self.boards = BoardPosts(host, api, self._cards)

    async def deliver(self, entry: OutboxEntry) -> None:
        match = await matches.get(self._host.db, entry.subject.id)
        send = {
            Kind.CARD: self._cards.show,
            Kind.BOARD: self.boards.post,
            Kind.REFRESH: self.boards.refresh,
            Kind.HELD: self._whereabouts,
            Kind.MOVED: self._whereabouts,
            Kind.CHECK: self._check,
        }.get(entry.event.kind, self._notice)
        if receipt := await send(match, entry):
            await deliveries.done_for(self._host, entry, match, receipt)
        else:
            await deliveries.done(self._host, entry)

    async def _notice(self, match: Match, entry: OutboxEntry) -> Receipt | None:
        now, place, kind = self._host.now(), place_of(match), entry.event.kind
        screen = notices.notice(match, entry.event, now)
        if not (screen and place.channel_id) or place.loss:
            return None
        by_dm = [player for player in screen.pings if player.settings.pings == "dm"]
        if not (by_dm and await self._api.send_privately(by_dm[0], place, screen, entry.nonce)):
            await self._api.send(place, place.channel_id, screen, entry.nonce)
        if kind is not Kind.REMINDER:
            return None
        return lambda match, _: Change(replace(match, downtime_told=now.downtime))

    async def _whereabouts(self, match: Match, entry: OutboxEntry) -> Receipt | None:
        side = entry.event.side
        assert side is not None
        word = notices.held if entry.event.kind is Kind.HELD else notices.moved
        if screen := word(match, side):
            await self._api.reach(match.player(side), place_of(match), screen, entry.nonce)
        return None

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
