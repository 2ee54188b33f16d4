"""Watches each HTTP request: it paces them all, limits their time, and notes what fails.

A limit around discord.py's own calls would also cut short its wait after a global 429, and it
never reopens its gate after that. So only the exchange itself is limited, from inside aiohttp.
"""

import asyncio
import re
from collections.abc import Callable
from types import SimpleNamespace

import aiohttp

from provoco.core.rate_limits import Limit
from provoco.ui.delivery.pace import Pace, can_wait

TIME_LIMIT = 20  # seconds, besides what an upload takes
SLOWEST_UPLINK = 32_000  # bytes a second
REQUESTS = Limit(at_once=7, then_every=1 / 40)  # of Discord's 50, since they arrive unevenly
UNLIMITED_ROUTES = re.compile("/interactions/|/webhooks/")


class RequestMonitor:
    def __init__(self, on_failure: Callable[[], None]) -> None:
        self._on_failure = on_failure
        self._pace = Pace(REQUESTS)
        self.trace = aiohttp.TraceConfig()
        self.trace.on_request_start.append(self._started)
        self.trace.on_request_headers_sent.append(self._sending)
        self.trace.on_request_end.append(self._answered)
        self.trace.on_request_exception.append(self._broke)

    async def _started(
        self, _: object, context: SimpleNamespace, started: aiohttp.TraceRequestStartParams
    ) -> None:
        if not UNLIMITED_ROUTES.search(started.url.path):
            await self._pace.turn(can_wait.get())
        context.limit = await asyncio.timeout(TIME_LIMIT).__aenter__()

    async def _sending(
        self, _: object, context: SimpleNamespace, sent: aiohttp.TraceRequestHeadersSentParams
    ) -> None:
        if seconds := int(sent.headers.get("Content-Length", 0)) // SLOWEST_UPLINK:
            context.limit.reschedule(context.limit.when() + seconds)

    async def _answered(
        self, _: object, context: SimpleNamespace, ended: aiohttp.TraceRequestEndParams
    ) -> None:
        await context.limit.__aexit__(None, None, None)
        # The body is still to come, and may stall too.
        cut_off = asyncio.get_running_loop().call_later(TIME_LIMIT, ended.response.close)
        ended.response.content.on_eof(cut_off.cancel)
        if ended.response.status >= 500:
            self._on_failure()

    async def _broke(
        self, _: object, context: SimpleNamespace, broken: aiohttp.TraceRequestExceptionParams
    ) -> None:
        self._on_failure()
        # This turns the limit's cancellation into a `TimeoutError`.
        await context.limit.__aexit__(type(broken.exception), broken.exception, None)
