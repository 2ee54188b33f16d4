"""Delivers reminders. One ping also covers a player's other games that are nearly due."""

import asyncio
from weakref import WeakValueDictionary

from provoco.core import deadlines
from provoco.core.events import Subject, Topic
from provoco.core.match import Match, Status
from provoco.core.places import place_of
from provoco.host import deliveries
from provoco.host.host import Host
from provoco.store import matches, outbox
from provoco.store.outbox import OutboxEntry
from provoco.ui.delivery.discord_api import DiscordApi
from provoco.ui.messages import reminders


class ReminderPosts:
    def __init__(self, host: Host, api: DiscordApi) -> None:
        self._host, self._api = host, api
        self._turns: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        """By player, so that two of their reminders can't each cover the other."""

    async def deliver(self, match: Match, entry: OutboxEntry) -> None:
        if entry.event.quiet or not deadlines.may_share_reminder(match, self._host.now()):
            await self._send(match, entry, [])
            return
        async with self._turns.setdefault(match.mover.id, asyncio.Lock()):
            if await outbox.holds(self._host.db, entry.id):
                match = await matches.get(self._host.db, match.id)
                await self._send(match, entry, await self._due_with(match))

    async def _due_with(self, match: Match) -> list[Match]:
        db, now = self._host.db, self._host.now()
        ids = [each for each in await matches.waiting_for(db, match.mover) if each != match.id]
        return [
            other
            for other in (await matches.with_ids(db, ids) if ids else [])
            if deadlines.may_share_reminder(other, now)
            and (
                deadlines.reminder_is_near(other, now)
                or await outbox.has_reminder(db, Subject(Topic.MATCH, other.id), other.serial)
            )
        ]

    async def _send(self, match: Match, entry: OutboxEntry, others: list[Match]) -> None:
        host, place, player, event = self._host, place_of(match), match.mover, entry.event
        overtaken = match.status is not Status.PLAYING or event.serial != match.serial
        if overtaken or place.problem or not place.channel_id:
            return
        now = host.now()
        if player.settings.pings == "dm" and not event.quiet:
            named = others[: reminders.MOST_IN_A_DM - 1]
            dm = reminders.by_dm(match, named, now)
            if await self._api.send_privately(player, place, dm, entry.nonce):
                await deliveries.reminded(host, entry, named, by_dm=True, downtime=now.downtime)
                return
        # A ping covers only this server's games, since the player may have muted this server.
        here = [other for other in others if place_of(other).guild_id == place.guild_id]
        screen = reminders.in_thread(match, len(here), event.quiet, now)
        await self._api.send(place, place.channel_id, screen, entry.nonce)
        await deliveries.reminded(host, entry, here, by_dm=False, downtime=now.downtime)
