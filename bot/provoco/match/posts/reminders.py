"""Delivers reminders. One ping also covers a player's other games that are nearly due."""

import asyncio
from weakref import WeakValueDictionary

from provoco.base.store import outbox
from provoco.base.store.outbox import OutboxEntry
from provoco.chat.delivery.deliverers import Delivery
from provoco.chat.delivery.discord_api import DiscordApi
from provoco.match.actions import receipts
from provoco.match.posts.for_match import delivers_for_match
from provoco.match.rules import deadlines
from provoco.match.rules.match import Match, place_of
from provoco.match.rules.post_kinds import Reminder
from provoco.match.rules.state import Status
from provoco.match.rules.vacations import starts_with_next_reminder
from provoco.match.screens import reminders
from provoco.match.store import matches

_TURNS: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
"""A lock for each player, so that two of their reminders can't each cover the other."""


@delivers_for_match(Reminder)
async def deliver(delivery: Delivery[Reminder], match: Match) -> None:
    if delivery.post.quiet or not deadlines.may_share_reminder(match, delivery.host.now()):
        await _send(delivery.api, match, delivery.entry, [])
        return
    async with _TURNS.setdefault(match.mover.id, asyncio.Lock()):
        if await outbox.holds(delivery.db, delivery.entry.id):
            match = await matches.get(delivery.db, match.id)
            await _send(delivery.api, match, delivery.entry, await _due_with(delivery.api, match))


async def _due_with(api: DiscordApi, match: Match) -> list[Match]:
    db, now = api.host.db, api.host.now()
    ids = [each for each in await matches.waiting_for(db, match.mover) if each != match.id]
    return [
        other
        for other in (await matches.with_ids(db, ids) if ids else [])
        if deadlines.may_share_reminder(other, now)
        and (
            (deadlines.reminder_is_near(other, now) and not starts_with_next_reminder(other))
            or await outbox.has(db, other.subject, Reminder(other.serial))
        )
    ]


async def _send(
    api: DiscordApi, match: Match, entry: OutboxEntry[Reminder], others: list[Match]
) -> None:
    host, place, player, post = api.host, place_of(match), match.mover, entry.post
    overtaken = match.status is not Status.PLAYING or post.serial != match.serial
    if overtaken or place.problem or not place.channel_id:
        return
    now = host.now()
    if player.settings.pings == "dm" and not post.quiet:
        named = others[: reminders.MOST_IN_A_DM - 1]
        dm = reminders.by_dm(match, named, now)
        if await api.send_privately(player, place, dm, entry.nonce):
            await receipts.reminded(host, entry, named, by_dm=True, downtime=now.downtime)
            return
    # A ping covers only this server's games, since the player may have muted this server.
    here = [other for other in others if place_of(other).guild_id == place.guild_id]
    screen = reminders.in_thread(match, len(here), post.quiet, now)
    await api.send(place, place.channel_id, screen, entry.nonce)
    await receipts.reminded(host, entry, here, by_dm=False, downtime=now.downtime)
