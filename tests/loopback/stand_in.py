"""A small stand-in for Discord on loopback, which holds the bot to Discord's limits."""

import asyncio
import json
import math
import time
from collections import Counter, defaultdict, deque

from aiohttp import web

from tests.loopback import limits, payloads
from tests.loopback.gateway import Gateway
from tests.loopback.limits import Exchange, Link, Window

TOKEN = "the-right-token"
ANSWERS_AT_ONCE = (4, 7)  # the kinds of first response that carry a message
HEADERS = 400  # bytes in a request, besides its body
OPTION_TYPES = {str: 3, int: 4, bool: 5}


def reply(body, status=200, **headers):
    # discord.py takes the body as JSON only if the type has no charset.
    headers = {name.replace("_", "-"): value for name, value in headers.items()}
    return web.Response(
        body=json.dumps(body).encode(),
        status=status,
        content_type="application/json",
        headers=headers,
    )


def slow_down(seconds, everywhere=False):
    # Without a Via, discord.py takes a 429 for a ban.
    body = {"message": "Slow down", "retry_after": seconds, "global": everywhere}
    scope = {"X_RateLimit_Global": "true"} if everywhere else {}
    return reply(body, 429, Via="1.1 google", Retry_After=str(math.ceil(seconds)), **scope)


def is_upload(request):
    return request.content_type.startswith("multipart")


async def body_of(request):
    raw = await request.read()
    if is_upload(request):
        raw = raw.partition(b'"payload_json"\r\n\r\n')[2].partition(b"\r\n--")[0]
    return json.loads(raw or "{}")


def text_of(message):
    return "\n".join([message["content"], *(each["description"] for each in message["embeds"])])


async def until(condition, seconds=30):
    pause = 0.005
    async with asyncio.timeout(seconds):
        while not (found := condition()):
            await asyncio.sleep(pause)
            pause = min(pause * 1.2, 0.05)  # A condition may open the database each time.
    return found


class StandIn(Gateway):
    fails_after_follow_ups = None
    """If it is a list, it gets each follow-up, which is then answered with a 500."""

    def __init__(self, shards=1):
        super().__init__(shards)
        self.link = Link()
        self.lag = 0  # seconds for which Discord itself holds each interaction
        self.messages = defaultdict(list)  # as first posted, by channel, each with its time
        self.edits = {}  # the latest of each message, by its id
        self.times_edited = Counter()
        self.posted_in = defaultdict(asyncio.Event)
        self.commands = []
        self.exchanges = {}  # by token
        self.refusals = Counter()  # the limits that the bot has run into
        self.faults = deque()  # for the next messages: see `post`
        self.outage = None  # gives the reply to every request, while it lasts
        self.ack_faults = deque()  # for the next acknowledgements: "hang" or "taken, but 500"
        self.thread_faults = deque()  # for the next forum posts: "500" or "made, but 500"
        self.thread_limits = defaultdict(lambda: Window(limits.THREAD_LIMIT, limits.THREAD_SECONDS))
        self.connections_left = 1000
        self._nonces = {}
        self._whole_bot = Window(limits.REQUESTS_A_SECOND, 1)
        self._routes = defaultdict(lambda: Window(limits.ROUTE_LIMIT, limits.ROUTE_SECONDS))

    async def __aenter__(self):
        app = web.Application(client_max_size=25 << 20)
        app.router.add_get("/gateway", self.gateway)
        app.router.add_get("/stalled-file", self.stalled_file)
        for route, handle in {
            "GET users/@me": self.login,
            "GET users/@me/guilds": self.list_guilds,
            "GET oauth2/applications/@me": self.application,
            "GET gateway/bot": self.where_to_connect,
            "PUT applications/{app}/commands": self.sync,
            "GET applications/{app}/commands": self.list_commands,
            "POST interactions/{id}/{token}/callback": self.acknowledge,
            "PATCH webhooks/{app}/{token}/messages/@original": self.answer,
            "POST webhooks/{app}/{token}": self.answer,
            "DELETE webhooks/{app}/{token}/messages/@original": self.delete_answer,
            "GET guilds/{guild}/members/{user}": self.member,
            "GET guilds/{guild}/threads/active": self.active_threads,
            "GET channels/{channel}": self.channel,
            "POST channels/{channel}/messages": self.post,
            "PATCH channels/{channel}/messages/{message}": self.edit,
            "POST channels/{channel}/messages/{message}/threads": self.open_thread,
            "DELETE channels/{channel}/messages/{message}": self.delete,
            "POST channels/{channel}/threads": self.open_post,
            "PUT channels/{channel}/thread-members/{user}": self.add_member,
        }.items():
            method, path = route.split()
            app.router.add_route(method, f"/api/{path}", self._over_the_link(handle))
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0).start()
        self.port = self._runner.addresses[0][1]
        self.url = f"ws://127.0.0.1:{self.port}/gateway"
        return self

    async def __aexit__(self, *_):
        await self._runner.cleanup()

    def _over_the_link(self, handle):
        async def serve(request):
            self.calls[handle.__name__] += 1
            try:
                await self.link.carry_up(HEADERS + len(await request.read()), is_upload(request))
                response = self.outage() if self.outage else await self._limited(handle, request)
            except ConnectionError:  # The bot was killed in mid-request.
                return web.Response(status=400)
            await self.link.cross()
            return response

        return serve

    async def _limited(self, handle, request):
        ids = request.match_info
        if "token" not in ids and not self._whole_bot.take():
            self.refusals["global 429"] += 1
            return slow_down(self._whole_bot.reset_after, everywhere=True)
        if not (scope := ids.get("channel") or ids.get("guild")):
            return await handle(request)
        window = self._routes[handle.__name__, scope]
        if window.take():
            response = await handle(request)
        else:
            self.refusals["429"] += 1
            response = slow_down(window.reset_after)
        response.headers.update(
            {
                "X-RateLimit-Bucket": handle.__name__,
                "X-RateLimit-Limit": str(window.limit),
                "X-RateLimit-Remaining": str(window.remaining),
                "X-RateLimit-Reset-After": f"{window.reset_after:.3f}",
            }
        )
        return response

    # What people do

    async def slash(self, user_id, channel_id, name, **options):
        listed = [
            {"name": key, "value": value, "type": OPTION_TYPES[type(value)]}
            for key, value in options.items()
        ]
        data = {"id": "1", "name": name, "type": 1, "options": listed}
        return await self.send(payloads.interaction(user_id, self.channels[channel_id], 2, data))

    async def click(self, user_id, message, label):
        buttons = [each for row in message["components"] for each in row["components"]]
        [custom_id] = [each["custom_id"] for each in buttons if each["label"] == label]
        return await self.use(user_id, message, {"custom_id": custom_id, "component_type": 2})

    async def use(self, user_id, message, data):
        channel = self.channels[int(message["channel_id"])]
        return await self.send(
            payloads.interaction(user_id, channel, 3, data) | {"message": message}
        )

    async def send(self, interaction):
        exchange = self.exchanges[interaction["token"]] = Exchange()
        await asyncio.sleep(self.lag)
        await self.link.cross()
        await self.dispatch("INTERACTION_CREATE", interaction)
        return exchange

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
        exchange = self.exchanges[request.match_info["token"]]
        if exchange.acknowledged_at:
            return reply({"message": "Already acknowledged", "code": 40060}, 400)
        if exchange.failed:
            self.refusals["too late"] += 1
            return reply({"message": "Unknown interaction", "code": 10062}, 404)
        exchange.acknowledged_at = time.perf_counter()
        fault = self.ack_faults.popleft() if self.ack_faults else None
        if fault == "hang":
            await asyncio.sleep(3600)
        if fault == "taken, but 500":
            return reply({"message": "Internal error"}, 500)
        if (body := await body_of(request))["type"] in ANSWERS_AT_ONCE:
            self._note_answer(exchange, body["data"])
        return reply({"interaction": {"id": request.match_info["id"]}})

    async def answer(self, request):
        exchange = self.exchanges[request.match_info["token"]]
        if exchange.acknowledged_at is None:
            self.refusals["dead token"] += 1
            return reply({"message": "Unknown Webhook", "code": 10015}, 404)
        if exchange.age > limits.TOKEN_SECONDS:
            self.refusals["dead token"] += 1
            return reply({"message": "Invalid Webhook Token", "code": 50027}, 401)
        body = await body_of(request)
        self._note_answer(exchange, body)
        if request.method == "POST" and self.fails_after_follow_ups is not None:
            self.fails_after_follow_ups.append(body)
            return reply({"message": "Taken, but not said"}, 500)
        return reply(payloads.message(1, body))

    def _note_answer(self, exchange, body):
        if not exchange.answer.done():
            exchange.answered_at = time.perf_counter()
            exchange.answer.set_result(json.dumps(body))

    async def stalled_file(self, request):
        response = web.StreamResponse(headers={"Content-Length": "1000"})
        await response.prepare(request)
        await response.write(b"[Game")
        await asyncio.sleep(3600)

    async def member(self, request):
        return reply(payloads.member(request.match_info["user"]))

    async def active_threads(self, request):
        threads = self.threads_of[request.match_info["guild"]]
        return reply({"threads": threads, "members": []})

    async def channel(self, request):
        if channel := self.channels.get(int(request.match_info["channel"])):
            return reply(channel)
        return reply({"message": "Unknown Channel", "code": 10003}, 404)

    async def post(self, request):
        body, channel_id = await body_of(request), int(request.match_info["channel"])
        fault = self.faults.popleft() if self.faults else None
        if fault == "429":
            return slow_down(0.2)
        if fault == "global 429":
            return slow_down(4, everywhere=True)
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
        return reply(self._nonces[body["nonce"]])

    async def edit(self, request):
        ids = request.match_info
        message = payloads.message(ids["channel"], await body_of(request), ids["message"])
        self.edits[int(ids["message"])] = message
        self.times_edited[int(ids["message"])] += 1
        return reply(message)

    async def delete(self, request):
        ids = request.match_info
        posts = self.messages[int(ids["channel"])]
        posts[:] = [each for each in posts if each["id"] != ids["message"]]
        self._nonces = {
            key: each for key, each in self._nonces.items() if each["id"] != ids["message"]
        }
        return web.Response(status=204)

    async def delete_answer(self, _):
        return web.Response(status=204)

    async def open_thread(self, request):
        thread_id = int(request.match_info["message"])
        if thread_id in self.channels:
            return reply({"message": "A thread has already been created", "code": 160004}, 400)
        refusal = await self._make_thread(request, thread_id)
        return reply(self.channels[thread_id]) if refusal is None else refusal

    async def open_post(self, request):
        """In a forum. It takes no nonce, and its starter shares its id."""
        fault = self.thread_faults.popleft() if self.thread_faults else None
        thread_id = payloads.snowflake()
        if fault != "500" and (refusal := await self._make_thread(request, thread_id)) is not None:
            return refusal
        if fault:
            return reply({"message": "Internal error"}, 500)
        starter = payloads.message(thread_id, (await body_of(request))["message"], thread_id)
        return reply(self.channels[thread_id] | {"message": starter})

    async def _make_thread(self, request, thread_id):
        """Gives the refusal, if there is one."""
        parent_id = int(request.match_info["channel"])
        window = self.thread_limits[self.channels[parent_id]["guild_id"]]
        if not window.take():
            self.refusals["thread 429"] += 1
            return slow_down(window.reset_after)
        self.add_thread(parent_id, thread_id, (await body_of(request))["name"])
        await self.dispatch("THREAD_CREATE", self.channels[thread_id])
        return None

    async def add_member(self, _):
        return web.Response(status=204)
