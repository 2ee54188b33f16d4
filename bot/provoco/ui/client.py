"""The Discord client: it wires commands, gateway events and background work to the host."""

import asyncio
import logging
from functools import partial
from pathlib import Path

import discord
from discord import app_commands
from discord.abc import GuildChannel

from provoco.host import background, places, servers, timer
from provoco.host.computer import Computer
from provoco.host.host import Host, Wait
from provoco.host.uptime import GATEWAY
from provoco.ui import access, features
from provoco.ui.actions import Router
from provoco.ui.delivery.dispatcher import Dispatcher
from provoco.ui.delivery.herald import Herald
from provoco.ui.lookout import Lookout
from provoco.ui.request import FloodGate, report

log = logging.getLogger(__name__)


class Tree(app_commands.CommandTree["Bot"]):
    async def on_error(
        self, interaction: discord.Interaction, error: app_commands.AppCommandError, /
    ) -> None:
        await report(interaction, error)


class Bot(discord.AutoShardedClient):
    def __init__(self, path: Path, wait: Wait, heartbeat: float, shards: int | None) -> None:
        super().__init__(
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            shard_count=shards,
            max_messages=None,
            # Discord beats every 41 s, so a silent link is noticed within the timer's grace.
            heartbeat_timeout=45,
            enable_debug_events=True,  # for `on_socket_raw_receive`
        )
        self.host = Host(path, lambda: discord.utils.utcnow().timestamp(), wait, heartbeat)
        self.tree = Tree(self)
        self.flood_gate = FloodGate()
        self.dispatcher = Dispatcher(self.host, self)
        self.computer = Computer(self.host)
        self._lookout = Lookout(self.host)
        self._connected: set[int] = set()
        self._loops: list[asyncio.Task[None]] = []

    @property
    def invite_url(self) -> str:
        return discord.utils.oauth_url(self.application_id or 0, permissions=access.WANTED)

    async def setup_hook(self) -> None:
        await self.host.open()
        self.add_dynamic_items(Router)
        for command in features.load():
            self.tree.add_command(command)
        await self.tree.sync()
        log.info("Invite the bot with %s", self.invite_url)
        host = self.host
        self._repeat("heartbeat", partial(background.beat, host), asyncio.Event())
        self._repeat("timer", partial(timer.run_due, host), host.listen())
        self._repeat("computer", self.computer.catch_up, self.computer.owed)
        self._repeat("erasure", partial(servers.erase_what_is_due, host), asyncio.Event())
        self._repeat("tournaments", Herald(host, self).run_due, host.listen())
        self._repeat("delivery", self.dispatcher.start_what_is_due, self.dispatcher.woken)

    async def close(self) -> None:
        tasks = [*self._loops, *self.dispatcher.in_flight.values(), *self.computer.tasks.values()]
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
        self.computer.close()
        await self.host.close()
        await super().close()

    def _repeat(self, name: str, work: background.Round, woken: asyncio.Event) -> None:
        self._loops.append(asyncio.create_task(background.repeat(self.host, name, work, woken)))

    async def on_shard_connect(self, shard_id: int) -> None:
        self._connected.add(shard_id)
        self.host.uptime.heard_from(shard_id)
        if len(self._connected) == self.shard_count:
            self.host.uptime.resume(GATEWAY)
            self.host.wake()

    async def on_shard_resumed(self, shard_id: int) -> None:
        await self.on_shard_connect(shard_id)

    async def on_shard_disconnect(self, shard_id: int) -> None:
        self._connected.discard(shard_id)
        self.host.uptime.stop(GATEWAY, silent_shard=shard_id)

    async def on_socket_raw_receive(self, _: str) -> None:
        # This event doesn't name its shard. With several, only interactions count as signs of life.
        if self.shard_count == 1 and self._connected:
            self.host.uptime.heard_from(0)

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        self.host.uptime.heard_from(interaction.guild.shard_id if interaction.guild else 0)

    async def on_ready(self) -> None:
        await self._lookout.take_stock(self)

    async def on_guild_join(self, guild: discord.Guild) -> None:
        if self.is_ready() and self.user:
            await self._lookout.note_present([guild], self.user.id)
        await self._inspect(guild)

    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await places.bot_removed(self.host, guild.id)

    async def on_guild_available(self, guild: discord.Guild) -> None:
        await self.on_guild_join(guild)

    async def on_guild_unavailable(self, guild: discord.Guild) -> None:
        await self._inspect(guild)

    async def on_guild_channel_update(self, before: GuildChannel, after: GuildChannel) -> None:
        if before.permissions_for(after.guild.me) != after.permissions_for(after.guild.me):
            await self._inspect(after.guild)

    async def on_guild_role_update(self, before: discord.Role, after: discord.Role) -> None:
        if before.permissions != after.permissions and after in after.guild.me.roles:
            await self._inspect(after.guild)

    async def on_guild_role_delete(self, role: discord.Role) -> None:
        await self._inspect(role.guild)

    async def on_member_update(self, _: discord.Member, after: discord.Member) -> None:
        if after == after.guild.me:
            await self._inspect(after.guild)

    async def on_guild_channel_delete(self, channel: GuildChannel) -> None:
        await self._lookout.channel_deleted(channel.guild.id, channel.id)

    async def on_raw_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        await self._lookout.channel_deleted(event.guild_id, event.thread_id)

    async def on_raw_thread_update(self, event: discord.RawThreadUpdateEvent) -> None:
        state = event.data["thread_metadata"]
        await self._lookout.thread_changed(
            event.thread_id, state["archived"], state.get("locked", False)
        )

    async def _inspect(self, guild: discord.Guild) -> None:
        if self.is_ready():  # Until then, `on_ready` has it all still to do.
            await self._lookout.inspect(guild)
