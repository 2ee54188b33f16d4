"""Gets private answers to one interaction through to Discord, whatever became of its ack.

A quick answer is itself the acknowledgement, which saves a request and a round trip on each tap.
"""

import asyncio
import logging
from typing import Any

import discord

from provoco.ui.delivery.failures import DISCORD_ERRORS, UNKNOWN_MESSAGE, describe, is_final
from provoco.ui.interactions.services import Services
from provoco.ui.messages import layout
from provoco.ui.messages.screen import Screen
from provoco_engine.text import Catalog

log = logging.getLogger(__name__)

ALREADY_ACKNOWLEDGED = 40060
ACKNOWLEDGED_TOO_LATE = 10062
MAX_CONTENT_LENGTH = 2000  # A panel holds twice as much.
QUICK = 0.5  # seconds, of the three that Discord allows


class Replies:
    def __init__(
        self, interaction: discord.Interaction, services: Services, asked_at: float
    ) -> None:
        self._interaction, self._services, self._asked_at = interaction, services, asked_at
        self._timer: asyncio.TimerHandle | None = None
        self._acknowledging: asyncio.Task[None] | None = None
        self._acknowledged = False
        self._on_panel = interaction.message is not None and interaction.message.flags.ephemeral
        self.answered = False

    def acknowledge_soon(self) -> None:
        """In the background, so that a move is saved at once however long Discord takes."""
        self._timer = asyncio.get_running_loop().call_later(QUICK, self._begin_acknowledging)

    async def acknowledged(self) -> None:
        self._begin_acknowledging()
        if self._acknowledging:
            await self._acknowledging

    async def send(self, screen: Screen, catalog: Catalog, replacing: bool) -> bool:
        """Says whether it arrived. With `replacing`, it takes the place of the panel."""
        # Once a command has its answer, that answer is the panel.
        has_panel, self.answered = self._on_panel or self.answered, True
        in_place = replacing and has_panel
        files = await layout.files(screen, catalog, self._services.drawing)
        body: dict[str, Any] = {"allowed_mentions": discord.AllowedMentions.none()}
        content = "" if in_place or screen.rows else layout.markdown(screen.text, catalog)
        if not 0 < len(content) <= MAX_CONTENT_LENGTH:
            body["view"] = layout.panel(screen, catalog, files)
        else:
            body["content"] = content
        # A replay could take too long to upload.
        is_small = all(len(each.parts) == 1 for each in screen.attachments)
        try:
            if not (is_small and self._stop_timer() and await self._respond(body, files, in_place)):
                await self.acknowledged()
                await self._deliver(body, files, by_edit=in_place or not has_panel)
        except DISCORD_ERRORS as error:
            # Only a bad body is our own fault.
            level = logging.ERROR if getattr(error, "status", None) == 400 else logging.WARNING
            log.log(level, "Could not answer an interaction: %s", describe(error))
            self._note(error)
            return False
        self._services.host.evidence.answered()
        return True

    def _stop_timer(self) -> bool:
        """Says whether the first response is still to be made."""
        timer, self._timer = self._timer, None
        if timer:
            timer.cancel()
        return timer is not None

    def _begin_acknowledging(self) -> None:
        if self._stop_timer():
            self._acknowledging = asyncio.create_task(self._acknowledge())

    async def _respond(
        self, body: dict[str, Any], files: list[discord.File], in_place: bool
    ) -> bool:
        """Answer as the first response, and say whether that worked."""
        response = self._interaction.response
        try:
            if in_place:
                await response.edit_message(attachments=files, **body)
            else:
                await response.send_message(ephemeral=True, files=files, **body)
        except DISCORD_ERRORS as error:
            log.warning("A first response failed, so it is tried another way: %s", describe(error))
            self._note(error)
            return False
        self._acknowledged = True
        return True

    async def _acknowledge(self) -> None:
        try:
            await self._interaction.response.defer(ephemeral=True, thinking=not self._on_panel)
        except DISCORD_ERRORS as error:
            if getattr(error, "code", None) != ALREADY_ACKNOWLEDGED:
                # The player did their part, so the move or click still counts.
                log.warning("Could not acknowledge an interaction: %s", describe(error))
                self._note(error)
                return
        self._acknowledged = True

    async def _deliver(
        self, body: dict[str, Any], files: list[discord.File], by_edit: bool
    ) -> None:
        interaction = self._interaction
        if not self._acknowledged:
            try:
                await interaction.response.send_message(
                    ephemeral=True, files=_rewound(files), **body
                )
                self._acknowledged = True
                return
            except discord.HTTPException as error:
                # An ack that seemed to fail may have been taken all the same.
                if error.code != ALREADY_ACKNOWLEDGED:
                    raise
                self._acknowledged = True
        if by_edit:
            try:
                await interaction.edit_original_response(attachments=_rewound(files), **body)
                return
            except discord.HTTPException as error:
                if error.status != 400 and error.code != UNKNOWN_MESSAGE:
                    raise
                log.warning(
                    "Discord refused a panel's edit, so it goes afresh: %s", describe(error)
                )
        await interaction.followup.send(ephemeral=True, files=_rewound(files), **body)

    def _note(self, error: Exception) -> None:
        """Only what no player could bring about stops the clocks."""
        too_late = getattr(error, "code", None) == ACKNOWLEDGED_TOO_LATE
        token_expired = getattr(error, "status", None) == 401
        if too_late or not (is_final(error) or token_expired):
            self._services.host.evidence.unanswered(self._asked_at)


def _rewound(files: list[discord.File]) -> list[discord.File]:
    for file in files:
        file.reset()
    return files
