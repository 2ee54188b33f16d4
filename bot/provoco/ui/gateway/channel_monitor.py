"""Watches servers and channels, so that no clock runs in a game that can't be reached."""

import logging
from collections import defaultdict
from collections.abc import Awaitable, Callable, Iterable

import discord

from provoco.core.hooks import Hook
from provoco.core.match import Status
from provoco.core.place import ChannelProblem, Place
from provoco.core.places import ChannelState, has_changed
from provoco.host import places
from provoco.host.host import Host
from provoco.host.retries import Work
from provoco.store import matches
from provoco.ui.delivery import permissions
from provoco.ui.delivery.audiences import Audiences
from provoco_engine.words import counted

log = logging.getLogger(__name__)
INSPECTION = Work("Server {}'s channels can't be checked")
KEEP_THREADS_OPEN: Hook[Callable[[Host, int, Callable[[int], bool]], Awaitable[None]]] = Hook()
"""For threads that hold no game. Gets a server's id, and a test of whether one is archived."""


class ChannelMonitor:
    def __init__(self, host: Host) -> None:
        self._host = host

    async def take_stock(self, client: discord.Client) -> None:
        """Catch up with all that happened while the bot was away."""
        assert client.user is not None
        guilds = client.guilds
        await places.take_stock(self._host, {guild.id for guild in guilds}, client.user.id)
        for guild in guilds:
            with self._host.retries.guard(INSPECTION, guild.id):
                await self.inspect(guild)
        log.info("Caught up with %s", counted(len(guilds), "server"))

    async def inspect(self, guild: discord.Guild) -> None:
        """Hold or release a server's games, going by what the cache says of their channels."""
        await places.server_seen(self._host, guild.id, guild.unavailable)
        if guild.unavailable:
            return
        await self.note_viewers(guild, guild.channels)
        changed: dict[ChannelProblem | ChannelState, list[int]] = defaultdict(list)
        for match_id, place in (await self._games(guild.id)).items():
            if has_changed(place, seen := _state_of(guild, place)):
                changed[seen].append(match_id)
        for seen, match_ids in changed.items():
            await places.channels_seen(self._host, match_ids, seen)
        await self._keep_cards_open(guild.id, lambda each: not _open_thread(guild, each))

    async def note_viewers(
        self, guild: discord.Guild, channels: Iterable[discord.abc.GuildChannel]
    ) -> None:
        seen = Audiences(self._host.db, guild).to_remember(each.id for each in channels)
        await places.note_viewers(self._host, guild.id, seen)

    async def channel_deleted(self, guild_id: int, channel_id: int) -> None:
        games = await self._games(guild_id)
        gone = [
            match_id
            for match_id, place in games.items()
            if channel_id in (place.channel_id or place.card_channel_id, place.parent_id)
        ]
        await places.channels_seen(self._host, gone, ChannelProblem.DELETED)

    async def thread_changed(
        self, guild_id: int, thread_id: int, archived: bool, locked: bool
    ) -> None:
        if match := await matches.under_way_in(self._host.db, thread_id):
            seen = ChannelState.UNKNOWN if archived else ChannelState.USABLE
            await places.channels_seen(
                self._host, [match.id], ChannelProblem.LOCKED if locked else seen
            )
        if archived and not locked:
            await self._keep_cards_open(guild_id, lambda each: each == thread_id)

    async def _keep_cards_open(self, guild_id: int, is_archived: Callable[[int], bool]) -> None:
        for keep_open in self._host.hooks[KEEP_THREADS_OPEN]:
            await keep_open(self._host, guild_id, is_archived)

    async def _games(self, guild_id: int) -> dict[int, Place]:
        return await matches.places_on_server(self._host.db, guild_id, Status.PLAYING)


def _state_of(guild: discord.Guild, place: Place) -> ChannelProblem | ChannelState:
    parent = guild.get_channel(place.parent_id)
    if place.channel_id is None:  # Its first board is on the way, and will find out.
        return place.problem or ChannelState.USABLE
    if parent is None or guild.me is None:
        return ChannelState.UNKNOWN
    in_thread = place.channel_id != place.parent_id
    if permissions.missing(permissions.granted_in(parent), permissions.needed_to_post(in_thread)):
        return ChannelProblem.SHUT_OUT
    if not in_thread:
        return ChannelState.USABLE
    thread = _open_thread(guild, place.channel_id)
    if thread is None:
        return ChannelState.UNKNOWN
    return ChannelProblem.LOCKED if thread.locked else ChannelState.USABLE


def _open_thread(guild: discord.Guild, thread_id: int) -> discord.Thread | None:
    thread = guild.get_thread(thread_id)
    return None if thread is None or thread.archived else thread
