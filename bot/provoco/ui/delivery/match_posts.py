"""Delivers a match's events. Each message is worded from the match as it stands now."""

from collections.abc import Awaitable, Callable

import discord

from provoco.core import offers, places
from provoco.core.changes import Change
from provoco.core.events import Kind
from provoco.core.match import Match, Place, Status
from provoco.core.places import place_of
from provoco.host import crowd, deliveries
from provoco.host.deliveries import Receipt
from provoco.host.host import Host
from provoco.store import matches, moves
from provoco.store.outbox import OutboxEntry
from provoco.ui.delivery import lost_homes, venues
from provoco.ui.delivery.board_posts import BoardPosts
from provoco.ui.delivery.card_posts import CardPosts
from provoco.ui.delivery.discord_api import DiscordApi, Sent
from provoco.ui.delivery.news_posts import NewsPosts
from provoco.ui.delivery.reminder_posts import ReminderPosts
from provoco.ui.messages import notices
from provoco.ui.messages.screen import Screen

Sender = Callable[[Match, OutboxEntry], Awaitable[Receipt | None]]


class MatchPosts:
    def __init__(self, host: Host, api: DiscordApi) -> None:
        self._host, self._api = host, api
        self._cards = CardPosts(host, api)
        self._reminders = ReminderPosts(host, api)
        self._news = NewsPosts(host, api)
        self.boards = BoardPosts(host, api, self._cards)
        self.handlers: dict[Kind, Sender] = {
            **dict.fromkeys(notices.KINDS, self._notice),
            Kind.REMINDER: self._reminders.deliver,
            Kind.CARD: self._cards.show,
            Kind.WANTED: self._cards.ping_for,
            Kind.REMATCH: self._cards.tell_of_rematch,
            Kind.BOARD: self.boards.post,
            Kind.REFRESH: self.boards.refresh,
            Kind.VOTES: self.boards.refresh,
            Kind.OFFER: self._offer,
            Kind.OFFER_CLOSED: self._close_offer,
            Kind.TAKEN_BACK: self._taken_back,
            Kind.HELD: self._held,
            Kind.ENDED: self._news.of_game,
            Kind.MOVED: self._news.of_game,
            Kind.CHECK: self._check,
            Kind.REPLAY: self.boards.add_replay,
            Kind.ARCHIVE: self._archive,
            Kind.CARRY_ON: self._carry_on,
            Kind.UNPOSTED: self._news.of_challenge,
            Kind.UNPLAYED: self._news.of_challenge,
        }

    async def deliver(self, entry: OutboxEntry) -> None:
        match = await matches.get(self._host.db, entry.subject.id)
        if receipt := await self.handlers[entry.event.kind](match, entry):
            await deliveries.done_for(self._host, entry, match, receipt)
        else:
            await deliveries.done(self._host, entry)

    async def _notice(self, match: Match, entry: OutboxEntry) -> None:
        await self._send_notice(match, entry)

    async def _offer(self, match: Match, entry: OutboxEntry) -> Receipt | None:
        offer, sent = match.offer(entry.event.offer_id), await self._send_notice(match, entry)
        if not (offer and sent):
            return None
        return lambda latest, _: offers.posted(latest, offer, *sent)

    async def _close_offer(self, match: Match, entry: OutboxEntry) -> None:
        event, place = entry.event, place_of(match)
        assert event.side is not None
        sent, screen = Sent(event.channel_id, event.message_id), notices.closed_offer(match, event)
        if sent.channel_id == place.channel_id:
            await self._api.edit(place, *sent, screen)
        else:
            await self._api.edit_dm(match.player(event.side.other), place, sent, screen)

    async def _taken_back(self, match: Match, entry: OutboxEntry) -> Receipt | None:
        await self._send_notice(match, entry)
        # A board that was on its way during the takeback may have told of the moves undone.
        return lambda latest, _: Change(places.rewound(latest, entry.event.moves_kept))

    async def _send_notice(self, match: Match, entry: OutboxEntry) -> Sent | None:
        place, screen = place_of(match), notices.notice(match, entry.event, self._host.now())
        if not (screen and place.channel_id) or place.problem:
            return None
        for player in screen.pings:
            if player.settings.pings == "dm":
                dm = (
                    await self._with_board(match, screen)
                    if entry.event.kind is Kind.PING
                    else screen
                )
                if sent := await self._api.send_privately(player, place, dm, entry.nonce):
                    return sent
        message_id = await self._api.send(place, place.channel_id, screen, entry.nonce)
        return Sent(place.channel_id, message_id)

    async def _with_board(self, match: Match, call: Screen) -> Screen:
        db, told = self._host.db, place_of(match).board_moves
        told = await (
            moves.with_positions(db, match, told) if told.moves else moves.latest(db, match)
        )
        return notices.with_board(match, call, told)

    async def _check(self, match: Match, _: OutboxEntry) -> Receipt | None:
        channel_id = place_of(match).channel_id
        if match.status is not Status.PLAYING or channel_id is None:
            return None
        await self._api.keep_open(channel_id)
        return lambda match, _: places.try_again(match)

    async def _held(self, match: Match, entry: OutboxEntry) -> None:
        guild = self._api.guild(place_of(match).guild_id)
        if not await lost_homes.carry_on(self._host, guild, match):
            await self._news.of_game(match, entry)

    async def _carry_on(self, match: Match, _: OutboxEntry) -> None:
        """The crowd's next game begins where this one did, if games can still open from there."""
        was = place_of(match)
        channel = await self._api.require_open(was.card_channel_id)
        parent_id = (
            channel.parent_id if isinstance(channel, discord.Thread) else was.card_channel_id
        )
        place = Place(was.guild_id, was.card_channel_id, parent_id, was.private)
        if await venues.for_games(self._host.db, self._api.guild(was.guild_id), place):
            await crowd.carry_on(self._host, match, place)

    async def _archive(self, match: Match, _: OutboxEntry) -> None:
        channel_id = place_of(match).channel_id
        assert channel_id is not None
        latest = await matches.latest_in(self._host.db, channel_id)
        if latest and latest.id == match.id:  # Or else a later game has taken over the thread.
            await self._api.archive(channel_id)
