"""A small stand-in for Discord's HTTP API and gateway, on loopback."""

import asyncio
import contextlib
import json
import time
from collections import Counter, defaultdict, deque

from aiohttp import web

from tests.loopback import payloads

TOKEN = "the-right-token"
ANSWERS_AT_ONCE = (4, 7)  # the kinds of first response that carry a message


def reply(body, status=200, **headers):
    # discord.py takes the body as JSON only if the type has no charset.
    headers = {name.replace("_", "-"): value for name, value in headers.items()}
    return web.Response(
        body=json.dumps(body).encode(),
        status=status,
        content_type="application/json",
        headers=headers,
    )


def limited(body):
    """With the rate-limit headers that Discord sends for a channel's messages."""
    limits = {"Limit": "5", "Remaining": "4", "Reset_After": "1", "Bucket": "messages"}
    return reply(body, **{f"X_RateLimit_{name}": value for name, value in limits.items()})


async def body_of(request):
    raw = await request.read()
    if request.content_type.startswith("multipart"):
        raw = raw.partition(b'"payload_json"\r\n\r\n')[2].partition(b"\r\n--")[0]
    return json.loads(raw or "{}")


def text_of(message):
    return "\n".join([message["content"], *(each["description"] for each in message["embeds"])])


async def until(condition, seconds=30):
    async with asyncio.timeout(seconds):
        while not (found := condition()):
            await asyncio.sleep(0.005)
    return found


class Exchange:
    """One interaction, with the times of what became of it."""

    def __init__(self):
        self.sent_at, self.acknowledged_at, self.answered_at = time.perf_counter(), None, None
        self.answer = asyncio.get_running_loop().create_future()


class StandIn:
    def __init__(self, shards=1):
        self.shards = shards
        self.permissions = payloads.EVERYTHING_BUT_ADMINISTRATOR
        self.channels = {}
        self.messages = defaultdict(list)  # as first posted, by channel, each with its time
        self.edits = {}  # the latest of each message, by its id
        self.posted_in = defaultdict(asyncio.Event)
        self.commands = []
        self.calls = Counter()  # by the name of the handler, or of the gateway's operation
        self.faults = deque()  # for the next messages: see `post`
        self.outage = None  # gives the reply to every request, while it lasts
        self.ack_faults = deque()  # for the next acknowledgements: "hang" or "taken, but 500"
        self.heartbeat_interval = 41250
        self.sockets = {}
        self.accepts_sockets = self.resumes = self.answers_heartbeats = True
        self.connections_left = 1000
        self._exchanges, self._nonces = {}, {}

    def add_channel(self, guild_id, channel_id):
        self.channels[channel_id] = payloads.channel(guild_id, channel_id)

    def add_thread(self, parent_id, thread_id):
        guild_id = self.channels[parent_id]["guild_id"]
        self.channels[thread_id] = payloads.thread(guild_id, parent_id, thread_id)

    async def __aenter__(self):
        app = web.Application(client_max_size=25 << 20)
        app.router.add_get("/gateway", self.gateway)
        for route, handle in {
            "GET users/@me": self.login,
            "GET users/@me/guilds": self.list_guilds,
            "GET oauth2/applications/@me": self.application,
            "GET gateway/bot": self.where_to_connect,
            "PUT applications/{app}/commands": self.sync,
            "GET applications/{app}/commands": self.list_commands,
            "POST interactions/{id}/{token}/callback": self.acknowledge,
            "PATCH webhooks/{app}/{token}/messages/@original": self.answer,
            "POST channels/{channel}/messages": self.post,
            "PATCH channels/{channel}/messages/{message}": self.edit,
            "POST channels/{channel}/messages/{message}/threads": self.open_thread,
            "PUT channels/{channel}/thread-members/{user}": self.add_member,
        }.items():
            method, path = route.split()
            app.router.add_route(method, f"/api/{path}", self._counted(handle))
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0).start()
        self.port = self._runner.addresses[0][1]
        self.url = f"ws://127.0.0.1:{self.port}/gateway"
        return self

    async def __aexit__(self, *_):
        await self._runner.cleanup()

    def _counted(self, handle):
        async def counted(request):
            self.calls[handle.__name__] += 1
            if self.outage:
                return self.outage()
            try:
                return await handle(request)
            except ConnectionError:  # The bot was killed in mid-request.
                return web.Response(status=400)

        return counted

    # What people do

    async def slash(self, user_id, channel_id, name, **options):
        listed = [
            {"name": key, "value": value, "type": 4 if isinstance(value, int) else 3}
            for key, value in options.items()
        ]
        data = {"id": "1", "name": name, "type": 1, "options": listed}
        return await self._send(payloads.interaction(user_id, self.channels[channel_id], 2, data))

    async def click(self, user_id, message, label):
        buttons = [each for row in message["components"] for each in row["components"]]
        [custom_id] = [each["custom_id"] for each in buttons if each["label"] == label]
        return await self.use(user_id, message, {"custom_id": custom_id, "component_type": 2})

    async def use(self, user_id, message, data):
        channel = self.channels[int(message["channel_id"])]
        return await self._send(
            payloads.interaction(user_id, channel, 3, data) | {"message": message}
        )

    async def _send(self, interaction):
        exchange = self._exchanges[interaction["token"]] = Exchange()
        await self._dispatch(
            self._shard_of(interaction["guild_id"]), "INTERACTION_CREATE", interaction
        )
        return exchange

    # The gateway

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

    async def _operate(self, socket, op, d):
        if op == 1:
            self.calls["heartbeat"] += 1
            if self.answers_heartbeats:
                await socket.send_json({"op": 11})
        elif op == 2:
            self.sockets[d["shard"][0]] = socket
            await self._introduce(d["shard"][0])
            self.calls["identify"] += 1
        elif op == 6 and not self.resumes:
            await socket.send_json({"op": 9, "d": False})
        elif op == 6:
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

    # The HTTP API

    async def login(self, request):
        if request.headers["Authorization"] != f"Bot {TOKEN}":
            return reply({"message": "401: Unauthorized", "code": 0}, 401)
        return reply(payloads.user(payloads.BOT_ID))

    async def list_guilds(self, _):
        ids = {channel["guild_id"] for channel in self.channels.values()}
        return reply(
            [{"id": each, "name": f"server{each}", "permissions": self.permissions} for each in ids]
        )

    async def application(self, _):
        return reply(payloads.application())

    async def where_to_connect(self, _):
        limit = {
            "total": 1000,
            "remaining": self.connections_left,
            "reset_after": 3_600_000,
            "max_concurrency": 1,
        }
        return reply({"url": self.url, "shards": self.shards, "session_start_limit": limit})

    async def sync(self, request):
        self.commands = await request.json()
        return await self.list_commands(request)

    async def list_commands(self, _):
        return reply([each | {"id": "1", "application_id": "1"} for each in self.commands])

    async def acknowledge(self, request):
        exchange = self._exchanges[request.match_info["token"]]
        if exchange.acknowledged_at:
            return reply({"message": "Already acknowledged", "code": 40060}, 400)
        exchange.acknowledged_at = time.perf_counter()
        fault = self.ack_faults.popleft() if self.ack_faults else None
        if fault == "hang":
            await asyncio.sleep(3600)
        if fault == "taken, but 500":
            return reply({"message": "Internal error"}, 500)
        if (body := await body_of(request))["type"] in ANSWERS_AT_ONCE:
            self._note_answer(request, body["data"])
        return reply({"interaction": {"id": request.match_info["id"]}})

    async def answer(self, request):
        body = await body_of(request)
        self._note_answer(request, body)
        return reply(payloads.message(1, body))

    def _note_answer(self, request, body):
        exchange = self._exchanges.pop(request.match_info["token"], None)  # the first answer only
        if exchange and not exchange.answer.done():
            exchange.answered_at = time.perf_counter()
            exchange.answer.set_result(json.dumps(body))

    async def post(self, request):
        body, channel_id = await body_of(request), int(request.match_info["channel"])
        fault = self.faults.popleft() if self.faults else None
        if fault == "429":
            return reply({"message": "Slow down", "retry_after": 0.2}, 429, Via="1.1 google")
        if fault == "global 429":
            body = {"message": "Slow down", "retry_after": 4, "global": True}
            return reply(body, 429, Via="1.1 google")
        if fault == "503":
            return reply({"message": "Unavailable"}, 503)
        if fault == "hang":
            await asyncio.sleep(3600)
        if not (body["enforce_nonce"] and body["nonce"] in self._nonces):
            message = self._nonces[body["nonce"]] = payloads.message(channel_id, body)
            self.messages[channel_id].append(message | {"at": time.perf_counter()})
            self.posted_in[channel_id].set()
        if fault == "lost reply":
            request.transport.abort()
        return limited(self._nonces[body["nonce"]])

    async def edit(self, request):
        ids = request.match_info
        message = payloads.message(ids["channel"], await body_of(request), ids["message"])
        self.edits[int(ids["message"])] = message
        return limited(message)

    async def open_thread(self, request):
        thread_id = int(request.match_info["message"])
        if thread_id in self.channels:
            return reply({"message": "A thread has already been created", "code": 160004}, 400)
        self.add_thread(int(request.match_info["channel"]), thread_id)
        thread = self.channels[thread_id]
        await self._dispatch(self._shard_of(thread["guild_id"]), "THREAD_CREATE", thread)
        return reply(thread)

    async def add_member(self, _):
        return web.Response(status=204)
