"""A client that passes on what the gateway says of servers and channels."""

import discord
from discord.abc import GuildChannel

from provoco.host import places
from provoco.host.host import Host
from provoco.ui.delivery import permissions
from provoco.ui.gateway.channel_monitor import ChannelMonitor
from provoco.ui.gateway.events import ListeningClient


class WatchingClient(ListeningClient):
    def __init__(self, host: Host, shards: int | None) -> None:
        super().__init__(host, shards)
        self._monitor = ChannelMonitor(host)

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

    async def _inspect(self, guild: discord.Guild) -> None:
        if self.is_ready():  # Until then, `on_ready` has it all still to do.
            await self._monitor.inspect(guild)
