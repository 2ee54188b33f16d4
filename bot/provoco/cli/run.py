"""`provoco run`: the bot on real Discord, until it is told to stop."""

import asyncio
import contextlib
import gc
import logging
import signal
import sys
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import aiohttp
import discord

import provoco
from provoco.app import Bot
from provoco.base.runtime.uptime import PULSE_EVERY, UptimeClock
from provoco.base.runtime.watchdog import Watchdog
from provoco.chat.delivery.failures import DISCORD_ERRORS, describe
from provoco.cli import config, health
from provoco.cli.failure import Failure
from provoco_engine import compiled

log = logging.getLogger(__name__)

NO_CERTIFICATES = (
    "Python can't verify Discord's certificate. On macOS, run Install Certificates.command in "
    "Python's folder under Applications. Elsewhere, install ca-certificates and check the date."
)
AUTHENTICATION_FAILED = 4004


def new_event_loop() -> asyncio.AbstractEventLoop:
    if sys.platform == "win32":  # which has no uvloop
        return asyncio.new_event_loop()
    import uvloop

    return uvloop.new_event_loop()


async def run(token: str, database: Path) -> None:
    async with provoco.create_bot(database) as bot:
        await bot.host.open()
        if advice := slow_search():
            log.warning("%s", advice)
        running = asyncio.create_task(_serve(bot, token, database))
        for number in (signal.SIGINT, signal.SIGTERM):
            with contextlib.suppress(NotImplementedError):  # Windows
                asyncio.get_running_loop().add_signal_handler(number, _stop, running)
        with contextlib.suppress(asyncio.CancelledError), in_plain_words():
            await running
    health.withdraw(database)


def slow_search() -> str | None:
    if compiled.IS_COMPILED:
        return None
    return (
        "The computer's search isn't compiled, so level 5, hints and reviews are weaker. "
        "Install a C compiler and Python's headers, and then Provoco again."
    )


@contextlib.contextmanager
def in_plain_words() -> Iterator[None]:
    try:
        yield
    except discord.LoginFailure:
        raise _refused() from None
    except aiohttp.ClientConnectorCertificateError:
        raise Failure(NO_CERTIFICATES) from None
    except discord.ConnectionClosed as error:
        closed = f"Discord closed the connection with code {error.code}. Start the bot again."
        raise _refused() if error.code == AUTHENTICATION_FAILED else Failure(closed) from None
    except (*DISCORD_ERRORS, discord.GatewayNotFound) as error:
        raise Failure(f"Can't reach Discord ({describe(error)}). Check the network.") from None


def _refused() -> Failure:
    advice = "Reset it in the developer portal, and put the new one there."
    return Failure(f"Discord refused the token from {config.token_source()}. {advice}")


def _stop(running: asyncio.Task[None]) -> None:
    """`close` can't end a client that is trying to connect, and reconnecting swallows a cancel."""
    if running.cancel():
        asyncio.get_running_loop().call_later(0.1, _stop, running)


async def _serve(bot: Bot, token: str, database: Path) -> None:
    await bot.login(token)
    # Discord resets the token of a bot that connects too often, as one in a loop of crashes would.
    limits = await bot.fetch_session_start_limits()
    if limits.remaining < limits.total / 2:
        share = limits.reset_after / 1000 / max(limits.remaining / 2, 1)
        warning = "Only %s connections are left for today, so this one waits %.0f seconds"
        log.warning(warning, limits.remaining, share)
        await asyncio.sleep(share)
    bot.background.repeat(
        "health report",
        partial(_report_health, Watchdog(bot.host), database),
        bot.connection_changed,
    )
    bot.background.repeat("pulse", partial(_pulse, bot.host.uptime))
    bot.background.repeat("settling in", partial(_settle_in, bot))
    await bot.warm_up()
    await bot.connect()


async def _pulse(uptime: UptimeClock) -> float:
    """Left to itself, the bot would notice only a freeze that outlasts its heartbeat."""
    uptime.pulse()
    return PULSE_EVERY


async def _settle_in(bot: Bot) -> None:
    """A full collection would stall the bot while it walked every cached channel and thread."""
    await bot.wait_until_ready()
    gc.freeze()
    gc.set_threshold(20_000)  # By default it would collect several times in each tap.


async def _report_health(watchdog: Watchdog, database: Path) -> float:
    await asyncio.to_thread(health.report, database, await watchdog.problem())
    return health.REPORT_EVERY
