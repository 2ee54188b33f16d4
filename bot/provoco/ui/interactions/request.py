"""One command or click: acknowledging it, answering it, and reporting what went wrong."""

import logging
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, replace
from typing import Any, cast

import discord

from provoco.core.players import Player, guest
from provoco.core.servers import WrongChannel
from provoco.core.times import GRACE, Now
from provoco.host.challenges import ChannelBusy
from provoco.host.host import Host
from provoco.store import players
from provoco.ui.delivery.failures import DISCORD_ERRORS, describe
from provoco.ui.interactions.services import Services, services_of
from provoco.ui.messages import layout, markdown, wording
from provoco.ui.messages.languages import catalog_for
from provoco.ui.messages.markdown import lines
from provoco.ui.messages.screen import Screen
from provoco_engine.errors import Refusal
from provoco_engine.text import Catalog, Text

log = logging.getLogger(__name__)


@dataclass
class Request:
    interaction: discord.Interaction
    services: Services
    player: Player
    now: Now
    """When Discord received it."""

    @property
    def host(self) -> Host:
        return self.services.host

    @property
    def values(self) -> list[str]:
        """What was picked, if this came from a select."""
        return list(cast("dict[str, Any]", self.interaction.data).get("values", []))

    async def show(self, screen: Screen | Text) -> None:
        """Answer privately. A click on a private panel replaces that panel."""
        interaction = self.interaction
        # A second answer, such as progress, must not pull someone back from where they have gone.
        if not (
            interaction.extras.get("answered") and self.services.clicks.is_outdated(interaction)
        ):
            await _send(interaction, screen, replacing=True)

    async def announce(self, screen: Screen) -> None:
        """From a private panel, post a message that the whole channel sees."""
        try:
            catalog = catalog_for(str(self.interaction.guild_locale or self.interaction.locale))
            files = await layout.files(screen, catalog, self.services.drawing)
            await self.interaction.followup.send(files=files, **layout.post(screen, catalog))
        except DISCORD_ERRORS as error:
            log.warning("Could not post for an interaction: %s", describe(error))
            raise Refusal(Text("Discord didn't take that post. Try again in a moment.")) from None


def catalog_of(interaction: discord.Interaction) -> Catalog:
    return catalog_for(str(interaction.locale))


def person(user: discord.abc.User) -> Player:
    # Not the nickname, which belongs to one server while a player's name shows in all.
    return guest(user.id, user.global_name or user.name)


async def identify(interaction: discord.Interaction) -> Request:
    """For autocomplete, which can't be deferred."""
    services = services_of(interaction)
    player = await players.recognise(services.host.db, person(interaction.user))
    return Request(interaction, services, player, services.host.now())


async def serve(
    interaction: discord.Interaction, handle: Callable[[Request], Awaitable[None]]
) -> None:
    """Every command and click comes through here."""
    try:
        await handle(await _begin(interaction))
    except Exception as error:  # discord.py would only log it.
        await report(interaction, error)


async def _begin(interaction: discord.Interaction) -> Request:
    """Acknowledge an interaction, before anything that could take time."""
    services = services_of(interaction)
    now = services.host.now()
    # Bounded, so that a wrong system clock can neither forfeit a move nor buy much time.
    lag = min(max(now.wall - interaction.created_at.timestamp(), 0), GRACE)
    services.flood_gate.admit(interaction.user.id)
    services.clicks.note(interaction)
    try:
        await interaction.response.defer(ephemeral=True, thinking=not _is_on_panel(interaction))
    except DISCORD_ERRORS as error:
        # The player did their part, so the move or click still counts.
        log.warning("Could not acknowledge an interaction: %s", describe(error))
    received = replace(now, uptime=now.uptime - lag, wall=now.wall - lag)
    return replace(await identify(interaction), now=received)


async def report(interaction: discord.Interaction, error: Exception) -> None:
    """The one place where an error becomes a reply."""
    cause = getattr(error, "original", error)
    if isinstance(cause, Refusal):
        text = cause.text
        if isinstance(cause, ChannelBusy):
            text = lines(text, wording.link(cause.match))
        if isinstance(cause, WrongChannel):
            text = markdown.sentences(text, markdown.channels(cause.allowed))
    else:
        data = cast("dict[str, Any]", interaction.data)
        action, game = data.get("custom_id") or data.get("name"), interaction.extras.get("game")
        log.error("Game #%s: %s failed", game or "?", action, exc_info=cause)
        text = Text("Something broke on my side. Check /board, then try again.")
    await _send(interaction, text, replacing=False)


def _is_on_panel(interaction: discord.Interaction) -> bool:
    return interaction.message is not None and interaction.message.flags.ephemeral


async def _send(interaction: discord.Interaction, screen: Screen | Text, replacing: bool) -> None:
    screen = Screen(screen) if isinstance(screen, Text) else screen
    # Once a command has its answer, that answer is the panel.
    has_panel = _is_on_panel(interaction) or interaction.extras.get("answered", False)
    interaction.extras["answered"] = True
    in_place = replacing and has_panel
    catalog = catalog_of(interaction)
    files = await layout.files(screen, catalog, services_of(interaction).drawing)
    body: dict[str, Any] = {"allowed_mentions": discord.AllowedMentions.none()}
    if in_place or screen.rows:
        body["view"] = layout.panel(screen, catalog, files)
    else:
        body["content"] = layout.markdown(screen.text, catalog)
    try:
        if not interaction.response.is_done():
            await interaction.response.send_message(ephemeral=True, files=files, **body)
        elif in_place or not has_panel:
            await interaction.edit_original_response(attachments=files, **body)
        else:
            await interaction.followup.send(ephemeral=True, files=files, **body)
    except DISCORD_ERRORS as error:
        # Only a bad body is our own fault.
        level = logging.ERROR if getattr(error, "status", None) == 400 else logging.WARNING
        log.log(level, "Could not answer an interaction: %s", describe(error))
