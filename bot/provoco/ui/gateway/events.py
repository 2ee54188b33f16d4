"""A client that passes on what the gateway says of its own health, and of servers and channels."""

import asyncio
import json
import logging
from typing import Any, cast

import discord
from discord.abc import GuildChannel
from discord.gateway import DiscordWebSocket

from provoco.core.times import GRACE
from provoco.host import places
from provoco.host.host import Host
from provoco.host.uptime import GATEWAY
from provoco.ui.delivery import permissions
from provoco.ui.gateway.channel_monitor import ChannelMonitor

log = logging.getLogger(__name__)

HEARTBEAT_SLACK = 15  # how long after a heartbeat is due the link may stay silent


class ListeningClient(discord.AutoShardedClient):
    def __init__(self, host: Host, shards: int | None) -> None:
        super().__init__(
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            shard_count=shards,
            status=discord.Status.invisible,  # until it has loaded its servers
            max_messages=None,
            enable_debug_events=True,  # for `on_socket_raw_receive`
        )
        self.host = host
        self.connection_changed = asyncio.Event()
        self._monitor = ChannelMonitor(host)
        self._connected: set[int] = set()
        self._silence_limit: float | None = None

    async def on_shard_connect(self, shard_id: int) -> None:
        self._connected.add(shard_id)
        self.host.uptime.heard_from(shard_id)
        if len(self._connected) == self.shard_count:
            self.host.evidence.resume(GATEWAY)
            self.connection_changed.set()
        try:
            self._limit_silence(shard_id)
        except AttributeError as error:
            log.warning("discord.py has changed, so its own limit on silence stands: %s", error)

    async def on_shard_resumed(self, shard_id: int) -> None:
        await self.on_shard_connect(shard_id)
        if self.status is discord.Status.online:  # The link may have dropped as that was said.
            await self.change_presence(status=self.status, shard_id=shard_id)

    async def on_shard_disconnect(self, shard_id: int) -> None:
        self._connected.discard(shard_id)
        self.host.uptime.stop(GATEWAY, silent_shard=shard_id)
        self.connection_changed.set()

    async def on_socket_raw_receive(self, frame: str) -> None:
        # Only these two are parsed a second time. discord.py passes on neither whole.
        if '"heartbeat_interval"' in frame or '"READY"' in frame:
            self._read(json.loads(frame))
        # This event doesn't name its shard. With several, only interactions count as signs of life.
        if self.shard_count == 1 and self._connected:
            self.host.uptime.heard_from(0)

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        self.host.uptime.heard_from(interaction.guild.shard_id if interaction.guild else 0)

    async def on_ready(self) -> None:
        try:
            await self._monitor.take_stock(self)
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

    def _read(self, event: dict[str, Any]) -> None:
        if event["op"] == DiscordWebSocket.HELLO:
            self._silence_limit = event["d"]["heartbeat_interval"] / 1000 + HEARTBEAT_SLACK
            self.host.uptime.longest_silence = max(GRACE, self._silence_limit + HEARTBEAT_SLACK)
        elif event.get("t") == "READY":
            # discord.py keeps a server that removed the bot while the shard was away.
            shard_id = event["d"]["shard"][0]
            kept = {int(each["id"]) for each in event["d"]["guilds"]}
            for guild in self.guilds:
                if guild.shard_id == shard_id and guild.id not in kept:
                    self._connection.parse_guild_delete(cast(Any, {"id": guild.id}))

    def _limit_silence(self, shard_id: int) -> None:
        """discord.py takes this limit before Discord has said how often the heart is to beat."""
        if self._silence_limit:
            socket = self._get_websocket(shard_id=shard_id)
            socket._max_heartbeat_timeout = self._silence_limit
            if socket._keep_alive:
                socket._keep_alive.heartbeat_timeout = self._silence_limit

    async def _inspect(self, guild: discord.Guild) -> None:
        if self.is_ready():  # Until then, `on_ready` has it all still to do.
            await self._monitor.inspect(guild)
