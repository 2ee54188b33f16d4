"""The stand-in's gateway."""

import asyncio
import contextlib
from collections import Counter, defaultdict

from aiohttp import web

from tests.loopback import payloads

HEARTBEAT, IDENTIFY, PRESENCE, RESUME = 1, 2, 3, 6


class Gateway:
    def __init__(self, shards):
        self.shards = shards
        self.url = None
        self.permissions = payloads.EVERYTHING_BUT_ADMINISTRATOR
        self.channels = {}
        self.threads_of = defaultdict(list)  # by server
        self.calls = Counter()  # by the name of the handler, or of the gateway's operation
        self.heartbeat_interval = 41250
        self.sockets = {}
        self.accepts_sockets = self.resumes = self.answers_heartbeats = True
        self.status = "offline"  # of the bot, as members see it

    def add_channel(self, guild_id, channel_id, kind=payloads.TEXT):
        self.channels[channel_id] = payloads.channel(guild_id, channel_id, kind)

    def add_thread(self, parent_id, thread_id, name="game"):
        guild_id = self.channels[parent_id]["guild_id"]
        self.channels[thread_id] = payloads.thread(guild_id, parent_id, thread_id, name)
        self.threads_of[guild_id].append(self.channels[thread_id])

    async def gateway(self, request):
        if not self.accepts_sockets:
            await asyncio.sleep(3600)
        socket = web.WebSocketResponse(compress=False)
        await socket.prepare(request)
        with contextlib.suppress(ConnectionError):
            await socket.send_json({"op": 10, "d": {"heartbeat_interval": self.heartbeat_interval}})
            async for frame in socket:
                if frame.type is web.WSMsgType.TEXT:
                    await self._operate(socket, **frame.json())
        return socket

    async def dispatch(self, event, data):
        """An event of the server that `data` names."""
        await self._dispatch(self._shard_of(data["guild_id"]), event, data)

    async def _operate(self, socket, op, d):
        if op == HEARTBEAT:
            self.calls["heartbeat"] += 1
            if self.answers_heartbeats:
                await socket.send_json({"op": 11})
        elif op == IDENTIFY:
            self.sockets[d["shard"][0]] = socket
            self.status = d.get("presence", {}).get("status", "online")
            await self._introduce(d["shard"][0])
            self.calls["identify"] += 1
        elif op == PRESENCE:
            self.status = d["status"]
        elif op == RESUME and not self.resumes:
            await socket.send_json({"op": 9, "d": False})
        elif op == RESUME:
            self.sockets[int(d["session_id"])] = socket
            await self._dispatch(int(d["session_id"]), "RESUMED", {})
            self.calls["resume"] += 1

    async def _introduce(self, shard):
        guilds = defaultdict(list)
        for channel in self.channels.values():
            if self._shard_of(channel["guild_id"]) == shard:
                guilds[channel["guild_id"]].append(channel)
        ready = {
            "user": payloads.user(payloads.BOT_ID),
            "guilds": [{"id": guild_id, "unavailable": True} for guild_id in guilds],
            "session_id": str(shard),
            "resume_gateway_url": self.url,
            "shard": [shard, self.shards],
        }
        await self._dispatch(shard, "READY", ready)
        self.calls["ready"] += 1
        for guild_id, channels in guilds.items():
            await self._dispatch(
                shard, "GUILD_CREATE", payloads.guild(guild_id, channels, self.permissions)
            )
            await asyncio.sleep(0)

    def _shard_of(self, guild_id):
        return (int(guild_id) >> 22) % self.shards

    async def _dispatch(self, shard, event, data):
        self.calls["dispatch"] += 1
        await self.sockets[shard].send_json(
            {"op": 0, "t": event, "s": self.calls["dispatch"], "d": data}
        )
