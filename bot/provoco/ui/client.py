"""The Discord client: it wires commands and background work to the host."""

import asyncio
import contextlib
import logging
from functools import partial
from pathlib import Path

import discord
from discord import app_commands

from provoco.host.background import Background
from provoco.host.computer import Computer
from provoco.host.host import Host, Wait
from provoco.host.retries import Work
from provoco.host.uptime import API, DRAWING
from provoco.render.picture import png
from provoco.render.scene import Scene
from provoco.ui import features
from provoco.ui.delivery import permissions
from provoco.ui.delivery.discord_api import DiscordApi
from provoco.ui.delivery.outbox_worker import OutboxWorker
from provoco.ui.delivery.request_monitor import LONGEST_WAIT, RequestMonitor
from provoco.ui.gateway.command_sync import CatalogTranslator, sync_if_changed
from provoco.ui.gateway.events import ListeningClient
from provoco.ui.interactions.overload import Overload
from provoco.ui.interactions.request import report
from provoco.ui.interactions.router import route
from provoco.ui.interactions.services import Services
from provoco.ui.messages.languages import LANGUAGES, catalog_for
from provoco_engine import start
from provoco_engine.games import GAMES

log = logging.getLogger(__name__)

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
        self.tree = Tree(self)
        host.checks.update({API: self._check_api, DRAWING: self._draw_an_opening})
        api = DiscordApi(self, host)
        self.services = Services(host, Computer(host), api, OutboxWorker(host, api), Overload(host))
        self.background = Background(host, self.services.computer)

    @property
    def invite_url(self) -> str:
        return discord.utils.oauth_url(self.application_id or 0, permissions=permissions.WANTED)

    async def warm_up(self) -> None:
        """Do now what the first commands would otherwise wait for."""
        for language in LANGUAGES:
            catalog_for(language)
        for game in GAMES:
            await self._draw_an_opening(game)

    async def setup_hook(self) -> None:
        await self.host.open()
        RequestMonitor(on_failure=self.host.doubt).watch(self.http)
        for command in features.load():
            self.tree.add_command(command)
        await self.tree.set_translator(CatalogTranslator())
        await sync_if_changed(self.tree, self.host)
        # Only now, since a start would rather wait. The constructor takes nothing under 30.
        self.http.max_ratelimit_timeout = LONGEST_WAIT
        log.info("Invite the bot with %s", self.invite_url)
        self.background.start()
        outbox = self.services.outbox
        self.background.repeat(
            "delivery", outbox.start_what_is_due, outbox.woken, [Work.OUTBOX_ROW]
        )

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        await super().on_interaction(interaction)
        await route(interaction)

    async def _check_api(self) -> None:
        await self.http.request(discord.http.Route("GET", "/users/@me"))

    async def _draw_an_opening(self, game: str = next(iter(GAMES))) -> None:
        await self.host.workers.run_short([partial(png, Scene(start(game)))])

    async def close(self) -> None:
        await self.background.stop()
        await self.services.outbox.stop()
        await self.host.close()
        with contextlib.suppress(TimeoutError):  # A dead link never answers our goodbye.
            async with asyncio.timeout(GOODBYE_SECONDS):
                await super().close()
