"""Watches each HTTP request: it paces them all, limits their time, and notes what fails.

A limit around discord.py's own calls would also cut short its wait after a global 429, and it
never reopens its gate after that. So only the exchange itself is limited, from inside aiohttp.
"""

import asyncio
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

import aiohttp
import discord

from provoco.base.rules.rate_limits import Limit
from provoco.chat.delivery.pace import Pace, can_wait

TIME_LIMIT = 20  # seconds, besides what an upload takes
SLOWEST_UPLINK = 32_000  # bytes a second
REQUESTS = Limit(at_once=7, then_every=1 / 40)  # of Discord's 50, since they arrive unevenly
# Seconds for which a rate limit is waited out in place. After a longer one, the outbox tries again.
LONGEST_WAIT = 6
UNLIMITED_ROUTES = re.compile("/interactions/|/webhooks/")


_is_sent_once = ContextVar("is_sent_once", default=False)


@contextmanager
def sending_once() -> Iterator[None]:
    """For a post that takes no nonce. After a 500, discord.py's retry could make it twice."""
    token = _is_sent_once.set(True)
    try:
        yield
    finally:
        _is_sent_once.reset(token)


class RequestMonitor:
    def __init__(self, on_failure: Callable[[], None]) -> None:
        self._on_failure = on_failure
        self._pace, self._has_seen_one = Pace(REQUESTS), False

    async def watch(self, http: discord.http.HTTPClient) -> None:
        """Add our middleware after login. Neither discord.py nor aiohttp has a public way to."""
        if type(http) is not discord.http.HTTPClient:  # A simulator makes no requests.
            return
        if session := getattr(http, "_HTTPClient__session", None):
            session._middlewares = (self.exchange,)
        await http.request(discord.http.Route("GET", "/users/@me"))
        if not self._has_seen_one:
            raise RuntimeError(
                "Requests can't be paced with this discord.py and aiohttp. "
                "Install again with -c constraints.txt."
            )

    async def exchange(
        self, request: aiohttp.ClientRequest, send: aiohttp.ClientHandlerType
    ) -> aiohttp.ClientResponse:
        self._has_seen_one = True
        if not UNLIMITED_ROUTES.search(request.url.path):
            await self._pace.turn(can_wait.get())
        upload = int(request.headers.get("Content-Length", 0)) // SLOWEST_UPLINK
        try:
            async with asyncio.timeout(TIME_LIMIT + upload):
                response = await send(request)
        except Exception:
            self._on_failure()
            raise
        # The body is still to come, and may stall too.
        cut_off = asyncio.get_running_loop().call_later(TIME_LIMIT, response.close)
        response.content.on_eof(cut_off.cancel)
        if response.status >= 500:
            self._on_failure()
            if _is_sent_once.get():
                response.raise_for_status()
        if response.status == 429 and "X-RateLimit-Global" in response.headers:
            self._pace.rest(float(response.headers["Retry-After"]))
        return response
