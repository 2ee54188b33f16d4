"""A client that stops the clocks whenever its link to Discord's gateway is down."""

import asyncio
import json
import logging
from typing import Any, cast

import discord
from discord.gateway import DiscordWebSocket

from provoco.base.rules.times import GRACE
from provoco.base.runtime.host import Host
from provoco.base.runtime.uptime import GATEWAY
from provoco.chat.delivery import hidden_channels

log = logging.getLogger(__name__)

HEARTBEAT_SLACK = 15  # how long after a heartbeat is due the link may stay silent


# The few frames that are parsed a second time, as discord.py doesn't pass them on whole.
READ_AGAIN = "heartbeat_interval", "READY", *hidden_channels.EVENTS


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
        self._connected: set[int] = set()
        self._silence_limit: float | None = None

    async def on_shard_connect(self, shard_id: int) -> None:
        self._connected.add(shard_id)
        self.host.uptime.heard_from(shard_id)
        if len(self._connected) == self.shard_count:
            self.host.health.resume(GATEWAY)
            self.connection_changed.set()
        try:
            self._limit_silence(shard_id)
        except AttributeError as error:
            log.warning("discord.py has changed, so its own limit on silence stands: %s", error)

    async def on_shard_resumed(self, shard_id: int) -> None:
        await self.on_shard_connect(shard_id)
        if self.status is discord.Status.online:  # The link may have dropped as it was sent.
            await self.change_presence(status=self.status, shard_id=shard_id)

    async def on_shard_disconnect(self, shard_id: int) -> None:
        self._connected.discard(shard_id)
        self.host.uptime.stop(GATEWAY, silent_shard=shard_id)
        self.connection_changed.set()

    async def on_socket_raw_receive(self, frame: str) -> None:
        if any(f'"{name}"' in frame for name in READ_AGAIN):
            self._read(json.loads(frame))
        # This event doesn't name its shard. With several, only interactions count as signs of life.
        if self.shard_count == 1 and self._connected:
            self.host.uptime.heard_from(0)

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        self.host.uptime.heard_from(interaction.guild.shard_id if interaction.guild else 0)

    def _read(self, event: dict[str, Any]) -> None:
        if event["op"] == DiscordWebSocket.HELLO:
            self._silence_limit = event["d"]["heartbeat_interval"] / 1000 + HEARTBEAT_SLACK
            self.host.uptime.longest_silence = max(GRACE, self._silence_limit + HEARTBEAT_SLACK)
        elif event.get("t") in hidden_channels.EVENTS:
            hidden_channels.note(event)
        elif event.get("t") == "READY":
            # discord.py keeps a server that removed the bot while the shard was away.
            shard_id = event["d"]["shard"][0]
            kept = {int(each["id"]) for each in event["d"]["guilds"]}
            for guild in self.guilds:
                if guild.shard_id == shard_id and guild.id not in kept:
                    self._connection.parse_guild_delete(cast(Any, {"id": guild.id}))

    def _limit_silence(self, shard_id: int) -> None:
        """Reset discord.py's timeout, which it sets before it knows the heartbeat interval."""
        if self._silence_limit:
            socket = self._get_websocket(shard_id=shard_id)
            socket._max_heartbeat_timeout = self._silence_limit
            if socket._keep_alive:
                socket._keep_alive.heartbeat_timeout = self._silence_limit
