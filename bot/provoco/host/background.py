"""The loops that run for as long as the bot does."""

import asyncio
import logging
from collections.abc import Awaitable, Callable

from provoco.host.host import Host
from provoco.store.errors import NotSaved

log = logging.getLogger(__name__)

RETRY_SECONDS = 5

Round = Callable[[], Awaitable[float | None]]
"""Does what there is to do, and gives the seconds until there is more. None: until woken."""


async def repeat(host: Host, name: str, work: Round, woken: asyncio.Event, after: float) -> None:
    """Run rounds of work for ever, whatever one of them raises."""
    if after:
        await host.wait(woken, after)
    while True:
        woken.clear()
        try:
            seconds = await work()
        except Exception as error:
            if isinstance(error, NotSaved):
                log.warning("The %s can't write to the database: %s", name, error.__cause__)
            else:
                log.exception("The %s failed, and will try again", name)
            await host.wait(asyncio.Event(), RETRY_SECONDS)
        else:
            await host.wait(woken, seconds)


async def beat(host: Host) -> float:
    """Save the uptime, so that a crash gives back little more than the outage."""
    await host.save_uptime()
    host.wake()  # The system clock may have stepped, or the process may have been frozen.
    return host.heartbeat
