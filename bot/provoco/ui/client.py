"""The Discord client: it wires commands and background work to the host."""

import asyncio
import contextlib
import logging
import time
from functools import partial
from pathlib import Path

import discord
from discord import app_commands

from provoco.host import background, backups, servers, timer
from provoco.host.computer import Computer
from provoco.host.host import Host, Wait
from provoco.store.database import Queue
from provoco.ui import features
from provoco.ui.delivery import permissions
from provoco.ui.delivery.discord_api import DiscordApi
from provoco.ui.delivery.outbox_worker import OutboxWorker
from provoco.ui.delivery.tournament_posts import TournamentPosts
from provoco.ui.gateway.command_sync import sync_if_changed
from provoco.ui.gateway.events import ListeningClient
from provoco.ui.interactions.request import report
from provoco.ui.interactions.router import Router
from provoco.ui.interactions.services import Services
from provoco.ui.messages.drawing_pool import DrawingPool

log = logging.getLogger(__name__)

SWEEP_EVERY = 10  # seconds
GOODBYE_SECONDS = 1


class Tree(app_commands.CommandTree["Bot"]):
    async def on_error(
        self, interaction: discord.Interaction, error: app_commands.AppCommandError, /
    ) -> None:
        await report(interaction, error)


class Bot(ListeningClient):
    def __init__(self, path: Path, wait: Wait, heartbeat: float, shards: int | None) -> None:
        host = Host(path, lambda: discord.utils.utcnow().timestamp(), wait, heartbeat)
        super().__init__(host, shards)
        _sweep_rate_limits_rarely(self.http)
        self.tree = Tree(self)
        drawing = DrawingPool()
        self.services = Services(host, Computer(host), drawing, DiscordApi(self, drawing))
        self.dispatcher = OutboxWorker(host, self.services.api)
        self._loops: list[asyncio.Task[None]] = []

    @property
    def invite_url(self) -> str:
        return discord.utils.oauth_url(self.application_id or 0, permissions=permissions.WANTED)

    async def setup_hook(self) -> None:
        await self.host.open()
        self.add_dynamic_items(Router)
        for command in features.load():
            self.tree.add_command(command)
        await sync_if_changed(self.tree, self.host)
        log.info("Invite the bot with %s", self.invite_url)
        host = self.host
        self.repeat("heartbeat", partial(background.beat, host))
        self.repeat("timer", partial(timer.run_due, host), host.alarms[Queue.TIMER].event)
        self.repeat("computer", self.services.computer.catch_up, self.services.computer.owed)
        self.repeat("erasure", partial(servers.erase_what_is_due, host))
        self.repeat("backup", partial(backups.back_up_daily, host), after=backups.AFTER_START)
        self.repeat(
            "tournaments",
            TournamentPosts(host, self.services.api).run_due,
            host.alarms[Queue.TOURNAMENTS].event,
        )
        self.repeat("delivery", self.dispatcher.start_what_is_due, self.dispatcher.woken)

    async def close(self) -> None:
        tasks = [
            *self._loops,
            *self.dispatcher.in_flight.values(),
            *self.services.computer.tasks.values(),
        ]
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
        self.services.computer.close()
        await self.host.close()
        with contextlib.suppress(TimeoutError):  # A dead link never answers our goodbye.
            async with asyncio.timeout(GOODBYE_SECONDS):
                await super().close()

    def repeat(
        self,
        name: str,
        work: background.Round,
        woken: asyncio.Event | None = None,
        after: float = 0,
    ) -> None:
        """Run a background loop until the client closes."""
        loop = background.repeat(self.host, name, work, woken or asyncio.Event(), after)
        self._loops.append(asyncio.create_task(loop))


def _sweep_rate_limits_rarely(http: discord.http.HTTPClient) -> None:
    """discord.py scans all its rate limits whenever it adds one, and a busy bot has thousands."""
    sweep, next_sweep = getattr(http, "_try_clear_expired_ratelimits", None), 0.0

    def sweep_if_due() -> None:
        nonlocal next_sweep
        if sweep and time.monotonic() >= next_sweep:
            next_sweep = time.monotonic() + SWEEP_EVERY
            sweep()

    http._try_clear_expired_ratelimits = sweep_if_due  # type: ignore[method-assign]
