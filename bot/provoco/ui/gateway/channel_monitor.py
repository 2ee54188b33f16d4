"""Watches servers and channels, so that no clock runs in a game that can't be reached."""

import logging
from collections import defaultdict
from enum import Enum, auto
from functools import partial

import discord

from provoco.core.changes import Change, Event, Kind
from provoco.core.match import Hold, Loss, Match, Place, Status
from provoco.core.places import lose, outage, place_of, try_again
from provoco.core.times import Now
from provoco.host import places
from provoco.host.host import Host
from provoco.store import matches, servers
from provoco.ui.delivery import permissions
from provoco_engine.words import counted

log = logging.getLogger(__name__)


class Look(Enum):
    USABLE = auto()
    UNKNOWN = auto()  # Only Discord can say, since an archived thread isn't in the cache.


class ChannelMonitor:
    def __init__(self, host: Host) -> None:
        self._host = host

    async def take_stock(self, client: discord.Client) -> None:
        """Catch up with all that happened while the bot was away."""
        assert client.user is not None
        known, guilds = await servers.present(self._host.db), client.guilds
        await self.note_present(
            [each for each in guilds if known.get(each.id) != client.user.id], client.user.id
        )
        for guild_id in known.keys() - {guild.id for guild in guilds}:
            if known[guild_id] == client.user.id:
                await places.bot_removed(self._host, guild_id)
            else:  # Starting with another bot's token by mistake must close no games.
                await self._apply(list(await self._games(guild_id)), Loss.SHUT_OUT)
        for guild in guilds:
            await self.inspect(guild)
        log.info("Caught up with %s", counted(len(guilds), "server"))

    async def note_present(self, guilds: list[discord.Guild], bot_id: int) -> None:
        if guilds:
            async with self._host.transaction() as db:
                for guild in guilds:
                    await servers.mark_present(db, guild.id, bot_id)

    async def inspect(self, guild: discord.Guild) -> None:
        """Hold or release a server's games, going by what the cache says of their channels."""
        host, games = self._host, await self._games(guild.id)
        if guild.unavailable:
            await places.decide(host, games, lambda match, now: outage(match, True, now))
            return
        held = await matches.held_on_server(host.db, guild.id, Hold.OUTAGE)
        await places.decide(host, held, lambda match, now: outage(match, False, now))
        changed: dict[Loss | Look, list[int]] = defaultdict(list)
        for match_id, place in games.items():
            look = _look(guild, place)
            if place.loss is not Loss.DELETED and look is not (place.loss or Look.USABLE):
                changed[look].append(match_id)
        for look, match_ids in changed.items():
            await self._apply(match_ids, look)

    async def channel_deleted(self, guild_id: int, channel_id: int) -> None:
        games = await self._games(guild_id)
        gone = [
            match_id
            for match_id, place in games.items()
            if channel_id in (place.channel_id or place.home_id, place.parent_id)
        ]
        await self._apply(gone, Loss.DELETED)

    async def thread_changed(self, thread_id: int, archived: bool, locked: bool) -> None:
        if match := await matches.under_way_in(self._host.db, thread_id):
            look = Look.UNKNOWN if archived else Look.USABLE
            await self._apply([match.id], Loss.LOCKED if locked else look)

    async def _games(self, guild_id: int) -> dict[int, Place]:
        return await matches.places_on_server(self._host.db, guild_id, Status.PLAYING)

    async def _apply(self, match_ids: list[int], look: Loss | Look) -> None:
        await places.decide(self._host, match_ids, partial(_react, look))


def _react(look: Loss | Look, match: Match, now: Now) -> Change:
    if look is Look.USABLE:
        return try_again(match)
    if look is Look.UNKNOWN:
        return Change(match, (Event(Kind.CHECK, place_of(match).channel_id or 0),))
    return lose(match, look, now)


def _look(guild: discord.Guild, place: Place) -> Loss | Look:
    parent = guild.get_channel(place.parent_id)
    if place.channel_id is None:  # Its first board is on the way, and will find out.
        return place.loss or Look.USABLE
    if parent is None or guild.me is None:
        return Look.UNKNOWN
    in_thread = place.channel_id != place.parent_id
    if permissions.missing(parent.permissions_for(guild.me), permissions.needed_to_post(in_thread)):
        return Loss.SHUT_OUT
    if not in_thread:
        return Look.USABLE
    thread = guild.get_thread(place.channel_id)
    if thread is None or thread.archived:
        return Look.UNKNOWN
    return Loss.LOCKED if thread.locked else Look.USABLE
