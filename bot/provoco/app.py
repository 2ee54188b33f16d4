"""The wiring: the list of features, and the Discord client that serves them."""

import asyncio
import contextlib
import logging
from functools import partial
from pathlib import Path

import discord
from discord import app_commands

from provoco.base.runtime import deliveries
from provoco.base.runtime.background import Background
from provoco.base.runtime.host import Host, Wait
from provoco.base.runtime.uptime import API, DRAWING
from provoco.chat.command_sync import CatalogTranslator, sync_if_changed
from provoco.chat.delivery import permissions
from provoco.chat.delivery.deliverers import Deliverer
from provoco.chat.delivery.discord_api import DiscordApi
from provoco.chat.delivery.outbox_worker import OutboxWorker
from provoco.chat.delivery.request_monitor import LONGEST_WAIT, RequestMonitor
from provoco.chat.feature import handlers_of, hooks_of
from provoco.chat.requests.commands import Command, grouped
from provoco.chat.requests.overload import Overload
from provoco.chat.requests.request import report
from provoco.chat.requests.router import Route, route
from provoco.chat.requests.services import Services
from provoco.chat.screens.languages import LANGUAGES, catalog_for
from provoco.competition import feature as competition
from provoco.features.account import feature as account
from provoco.features.admin import feature as admin
from provoco.features.archive import feature as archive
from provoco.features.crowd import feature as crowd
from provoco.features.guessing import feature as guessing
from provoco.features.help import feature as help
from provoco.features.ladder import feature as ladder
from provoco.features.lessons import feature as lessons
from provoco.features.profile import feature as profile
from provoco.features.puzzles import feature as puzzles
from provoco.features.review import feature as review
from provoco.features.tournament import feature as tournament
from provoco.match import feature as match
from provoco.match.commands.priorities import is_taken_under_load
from provoco.match.gateway import WatchingClient
from provoco.render.picture import png
from provoco.render.scene import Scene
from provoco_engine import start
from provoco_engine.games import GAMES

log = logging.getLogger(__name__)

GOODBYE_SECONDS = 1
FEATURES = [
    match.FEATURE,
    competition.FEATURE,
    ladder.FEATURE,
    tournament.FEATURE,
    crowd.FEATURE,
    guessing.FEATURE,
    review.FEATURE,
    puzzles.FEATURE,
    lessons.FEATURE,
    archive.FEATURE,
    profile.FEATURE,
    account.FEATURE,
    admin.FEATURE,
    help.FEATURE,
]
"""A feature may build on those above it, and its hooks are called after theirs."""


def slash_commands() -> list[Command | app_commands.Group]:
    return grouped(handlers_of(FEATURES, app_commands.Command))


class Tree(app_commands.CommandTree["Bot"]):
    async def on_error(
        self, interaction: discord.Interaction, error: app_commands.AppCommandError, /
    ) -> None:
        await report(interaction, error)


class Bot(WatchingClient):
    def __init__(self, path: Path, wait: Wait, heartbeat: float, shards: int | None) -> None:
        host = Host(
            path, hooks_of(FEATURES), lambda: discord.utils.utcnow().timestamp(), wait, heartbeat
        )
        super().__init__(host, shards)
        self.tree = Tree(self)
        host.checks.update({API: self._check_api, DRAWING: self._draw_an_opening})
        api = DiscordApi(self, host)
        outbox = OutboxWorker(api, handlers_of(FEATURES, Deliverer))
        self.services = Services(host, api, outbox, Overload(host, outbox, is_taken_under_load))
        self.background = Background(host)
        self._routes = {each.action.name: each for each in handlers_of(FEATURES, Route)}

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
        await RequestMonitor(on_failure=self.host.request_health_check).watch(self.http)
        for command in slash_commands():
            self.tree.add_command(command)
        await self.tree.set_translator(CatalogTranslator())
        await sync_if_changed(self.tree, self.host)
        # Set after the sync, so that start-up waits out rate limits. The constructor can't take it.
        self.http.max_ratelimit_timeout = LONGEST_WAIT
        log.info("Invite the bot with %s", self.invite_url)
        self.background.start()
        outbox = self.services.outbox
        self.background.repeat(
            "delivery", outbox.start_what_is_due, outbox.woken, deliveries.RETRIED
        )

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        await super().on_interaction(interaction)
        await route(interaction, self._routes)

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
