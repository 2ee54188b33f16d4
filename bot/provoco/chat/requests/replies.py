"""Gets the answers to one interaction through to Discord, and tells the host how that went."""

import logging
from collections.abc import Awaitable, Callable
from contextlib import AsyncExitStack, suppress
from dataclasses import replace
from functools import partial
from typing import Any

import discord

from provoco.base.rules.hooks import Hook
from provoco.base.rules.players import Player
from provoco.base.runtime.host import Host
from provoco.chat.delivery.failures import DISCORD_ERRORS, UNKNOWN_MESSAGE, describe
from provoco.chat.delivery.request_monitor import sending_once
from provoco.chat.requests.first_response import DeadToken, FirstResponse
from provoco.chat.requests.services import Services
from provoco.chat.screens import common, layout
from provoco.chat.screens.controls import Form
from provoco.chat.screens.limits import MAX_CONTENT_LENGTH
from provoco.chat.screens.screen import Screen
from provoco_engine.errors import Refusal
from provoco_engine.text import Catalog, Text

log = logging.getLogger(__name__)

BAD_BODY = 400
NOT_SHOWN = Screen(
    Text("Discord wouldn't show my answer. Try again. You can always type a move with /move.")
)
WAYS_OUT = [common.MY_GAMES.button(), common.HELP.button()]
"""For an answer that would otherwise leave nothing to press."""


ANSWER_FAILED: Hook[Callable[[Host, Player, float], Awaitable[None]]] = Hook()
"""Discord didn't take the answer to what a person asked at this uptime."""
ANSWER_ARRIVED: Hook[Callable[[Host, Player], Awaitable[None]]] = Hook()


class Replies:
    def __init__(
        self,
        interaction: discord.Interaction,
        services: Services,
        person: Player,
        asked_at: float,
        lag: float,
    ) -> None:
        self._interaction, self._services = interaction, services
        self._person, self._asked_at = person, asked_at
        self.on_panel = interaction.message is not None and interaction.message.flags.ephemeral
        self.first_response = FirstResponse(interaction, lag, not self.on_panel, self._failed)
        self.answered = False
        self.error: Exception | None = None
        """What went wrong with the latest answer, even if it then arrived another way."""

    async def send(self, screen: Screen, catalog: Catalog, replacing: bool) -> bool:
        """Answer privately, and say whether it arrived. With `replacing`, in place of the panel."""
        is_first, self.answered, self.error = not self.answered, True, None
        # Once a command has its answer, that answer is the panel.
        has_panel = self.on_panel or not is_first
        in_place = replacing and has_panel
        stands_alone = in_place or self._interaction.message is None
        is_a_file = screen.attachments and not screen.has_picture
        if stands_alone and not (any(screen.rows) or is_a_file):
            screen = replace(screen, rows=[WAYS_OUT])
        try:
            await self._send(screen, catalog, has_panel, in_place)
        except (*DISCORD_ERRORS, DeadToken) as error:
            self.error, is_our_fault = error, getattr(error, "status", None) == BAD_BODY
            level = logging.ERROR if is_our_fault else logging.WARNING
            log.log(level, "Could not answer an interaction: %s", describe(error))
            if is_first:  # A later one, such as a finished review, keeps nobody from moving.
                await self._failed()
            if is_first and is_our_fault:
                with suppress(*DISCORD_ERRORS, DeadToken):
                    await self._send(NOT_SHOWN, catalog, has_panel, in_place=False)
            return False
        for react in self._services.host.hooks[ANSWER_ARRIVED]:
            await react(self._services.host, self._person)
        return True

    async def delete_panel(self) -> None:
        with suppress(*DISCORD_ERRORS):  # It would only say the same twice.
            await self._interaction.delete_original_response()

    async def ask(self, form: Form, catalog: Catalog) -> None:
        """A form can only be the first response, so nothing slow may come before this."""
        opening = partial(self._interaction.response.send_modal, layout.form(form, catalog))
        if not await self.first_response.make_with(opening):
            raise Refusal(Text("Discord didn't open that form. Press the button again."))

    async def post(self, screen: Screen, catalog: Catalog) -> discord.WebhookMessage:
        """A message that the whole channel sees. Raises what Discord answers."""
        await self.first_response.require_made()
        files = await layout.files(screen, catalog, self._services.host.workers)
        body = layout.post(screen, catalog)
        with sending_once():
            message: discord.WebhookMessage = await self._interaction.followup.send(
                files=files, **body
            )
        return message

    async def _failed(self) -> None:
        for react in self._services.host.hooks[ANSWER_FAILED]:
            await react(self._services.host, self._person, self._asked_at)

    async def _send(
        self, screen: Screen, catalog: Catalog, has_panel: bool, in_place: bool
    ) -> None:
        services, interaction = self._services, self._interaction
        if screen.attachments:
            self.first_response.begin()
        async with AsyncExitStack() as meanwhile:
            if screen.has_picture:
                meanwhile.enter_context(
                    services.overload.waiting_for_a_picture(interaction.user.id)
                )
            if in_place:
                await meanwhile.enter_async_context(services.clicks.turn(interaction))
            files = await layout.files(screen, catalog, services.host.workers)
            body = _body(screen, catalog, files, in_place)
            if in_place:
                at_once = partial(interaction.response.edit_message, attachments=[], **body)
            else:
                at_once = partial(interaction.response.send_message, ephemeral=True, **body)
            if await self.first_response.make_with(at_once):
                return
            await self.first_response.require_made()
            if files:
                await meanwhile.enter_async_context(services.overload.uploading)
            await self._follow_up(body, files, by_edit=in_place or not has_panel)

    async def _follow_up(
        self, body: dict[str, Any], files: list[discord.File], by_edit: bool
    ) -> None:
        if by_edit:
            try:
                await self._interaction.edit_original_response(attachments=files, **body)
                return
            except discord.HTTPException as error:
                if error.status != BAD_BODY and error.code != UNKNOWN_MESSAGE:
                    raise
                log.warning("A panel's edit was refused, so it goes afresh: %s", describe(error))
                self.error = error
        for file in files:
            file.reset()
        await self._interaction.followup.send(ephemeral=True, files=files, **body)


def _body(
    screen: Screen, catalog: Catalog, files: list[discord.File], in_place: bool
) -> dict[str, Any]:
    body: dict[str, Any] = {"allowed_mentions": discord.AllowedMentions.none()}
    content = "" if in_place or screen.rows else layout.markdown(screen.text, catalog)
    if 0 < len(content) <= MAX_CONTENT_LENGTH:
        return body | {"content": content}
    return body | {"view": layout.panel(screen, catalog, files)}
