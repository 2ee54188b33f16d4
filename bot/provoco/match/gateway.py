"""Watches servers and channels, so that no clock runs in a game that can't be reached."""

import logging
from collections import defaultdict
from collections.abc import Awaitable, Callable, Iterable

import discord
from discord.abc import GuildChannel

from provoco.base.rules.hooks import Hook
from provoco.base.rules.place import ChannelProblem, Place
from provoco.base.runtime.host import Host
from provoco.base.runtime.retries import Work
from provoco.chat.connection import ListeningClient
from provoco.chat.delivery import permissions
from provoco.chat.delivery.audiences import Audiences
from provoco.match.actions import places
from provoco.match.rules.places import ChannelState, has_changed
from provoco.match.rules.state import Status
from provoco.match.store import matches
from provoco_engine.words import counted

log = logging.getLogger(__name__)
INSPECTION = Work("Server {}'s channels can't be checked")
KEEP_THREADS_OPEN: Hook[Callable[[Host, int, Callable[[int], bool]], Awaitable[None]]] = Hook()
"""For threads that hold no game. Gets a server's id, and a test of whether one is archived."""


class ChannelMonitor:
    def __init__(self, host: Host) -> None:
        self._host = host

    async def sync_servers(self, client: discord.Client) -> None:
        """Catch up with all that happened while the bot was away."""
        assert client.user is not None
        guilds = client.guilds
        await places.sync_servers(self._host, {guild.id for guild in guilds}, client.user.id)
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


class WatchingClient(ListeningClient):
    def __init__(self, host: Host, shards: int | None) -> None:
        super().__init__(host, shards)
        self._monitor = ChannelMonitor(host)

    async def on_ready(self) -> None:
        try:
            await self._monitor.sync_servers(self)
        finally:
            self.status = discord.Status.online  # for later connections
            await self.change_presence(status=self.status)

    async def on_guild_join(self, guild: discord.Guild) -> None:
        if self.is_ready() and self.user:
            await places.note_present(self.host, [guild.id], self.user.id)
        await self._inspect(guild)

    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await places.bot_removed(self.host, guild.id)

    async def on_guild_available(self, guild: discord.Guild) -> None:
        await self.on_guild_join(guild)

    async def on_guild_unavailable(self, guild: discord.Guild) -> None:
        await self._inspect(guild)

    async def on_guild_channel_create(self, channel: GuildChannel) -> None:
        await self._monitor.note_viewers(channel.guild, [channel])

    async def on_guild_channel_update(self, before: GuildChannel, after: GuildChannel) -> None:
        if permissions.granted_in(before) != permissions.granted_in(after):
            await self._inspect(after.guild)
        elif before.overwrites != after.overwrites:
            await self._monitor.note_viewers(after.guild, [after])

    async def on_guild_role_update(self, before: discord.Role, after: discord.Role) -> None:
        if before.permissions != after.permissions and after in after.guild.me.roles:
            await self._inspect(after.guild)

    async def on_guild_role_delete(self, role: discord.Role) -> None:
        await self._inspect(role.guild)

    async def on_member_update(self, _: discord.Member, after: discord.Member) -> None:
        if after == after.guild.me:
            await self._inspect(after.guild)

    async def on_guild_channel_delete(self, channel: GuildChannel) -> None:
        await self._monitor.channel_deleted(channel.guild.id, channel.id)

    async def on_raw_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        await self._monitor.channel_deleted(event.guild_id, event.thread_id)

    async def on_raw_thread_update(self, event: discord.RawThreadUpdateEvent) -> None:
        state = event.data["thread_metadata"]
        await self._monitor.thread_changed(
            event.guild_id, event.thread_id, state["archived"], state.get("locked", False)
        )

    async def _inspect(self, guild: discord.Guild) -> None:
        if self.is_ready():  # Until then, `on_ready` has it all still to do.
            await self._monitor.inspect(guild)
