"""The requests that /admin selftest makes of Discord. Each raises what Discord answers."""

import discord

from provoco.ui.messages import layout
from provoco.ui.messages.drawing_pool import DrawingPool
from provoco.ui.messages.screen import Screen
from provoco_engine.text import Catalog, Text


class SelftestCalls:
    """Remembers what it has made, so that it can be taken away again."""

    def __init__(
        self, interaction: discord.Interaction, catalog: Catalog, drawing: DrawingPool
    ) -> None:
        self._interaction, self._catalog, self._drawing = interaction, catalog, drawing
        self.messages: list[discord.Message] = []
        self.thread: discord.Thread | None = None

    async def show_panel(self, screen: Screen) -> None:
        files = await layout.files(screen, self._catalog, self._drawing)
        view = layout.panel(screen, self._catalog, files)
        await self._interaction.edit_original_response(attachments=files, view=view)

    async def post(self, screen: Screen) -> None:
        channel = self._interaction.client.get_partial_messageable(
            self._interaction.channel_id or 0, guild_id=self._interaction.guild_id
        )
        self.messages.append(await self._send(channel, screen))

    async def edit_post(self, screen: Screen) -> None:
        await self.messages[0].edit(**layout.post(screen, self._catalog))

    async def open_thread(self, name: Text, screen: Screen) -> None:
        self.thread = await self.messages[0].create_thread(
            name=name.say(self._catalog), auto_archive_duration=60
        )
        # Now, since nothing can be deleted from a thread once it is archived.
        await (await self._send(self.thread, screen)).delete()

    async def archive_thread(self) -> None:
        assert self.thread is not None
        await self.thread.edit(archived=True)

    async def send_dm(self, screen: Screen) -> None:
        self.messages.append(await self._send(self._interaction.user, screen))

    async def delete_thread(self) -> None:
        if self.thread:
            await self.thread.delete()
            self.thread = None

    async def delete_messages(self) -> None:
        """If one can't be deleted, the rest still are."""
        if self.messages:
            try:
                await self.messages.pop().delete()
            finally:
                await self.delete_messages()

    async def _send(self, to: discord.abc.Messageable, screen: Screen) -> discord.Message:
        files = await layout.files(screen, self._catalog, self._drawing)
        return await to.send(files=files, **layout.post(screen, self._catalog))
