"""The requests that delivery makes of Discord.

Never put a timeout around one: if discord.py is cancelled while it waits out a global rate limit,
it sends nothing ever again.
"""

import asyncio
import contextlib
from collections.abc import Awaitable, Callable
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple, TypeVar

import discord

from provoco.base.rules.place import ChannelProblem, NoChannel, Place
from provoco.base.rules.players import AUTO, Player
from provoco.base.rules.rate_limits import Limit
from provoco.base.runtime.host import Host
from provoco.base.store import players, servers
from provoco.chat.delivery.audiences import Audiences
from provoco.chat.delivery.failures import ARCHIVED, UNKNOWN_MESSAGE, UPLOADS_LIMITED, is_final
from provoco.chat.delivery.pace import Pace, can_wait
from provoco.chat.screens import layout
from provoco.chat.screens.languages import catalog_for, language_for
from provoco.chat.screens.markdown import lines
from provoco.chat.screens.screen import Screen
from provoco_engine.text import Catalog, Text

DMS_NOT_CHOSEN = Limit(at_once=10, then_every=2)  # Discord blocks a bot that opens many quickly.


NO_UPLOADS = Text(
    "⚠️ Discord is limiting this server's uploads, so my posts have no pictures. "
    "**Look** still shows you a game's board."
)
Answer = TypeVar("Answer")


class NotYet(Exception):
    """The request may succeed later."""


class Sent(NamedTuple):
    channel_id: int
    message_id: int


class DiscordApi:
    """Channels are addressed by id, because an archived thread is not in discord.py's cache."""

    def __init__(self, client: discord.Client, host: Host) -> None:
        self._client, self.host = client, host
        self._dms = Pace(DMS_NOT_CHOSEN, host.wait)
        self._unhurried_drawing = asyncio.Lock()
        self.threads_limited_until: dict[int, float] = {}
        """By server, when Discord will make threads again."""
        self.without_uploads: set[int] = set()
        """The servers on which Discord refused the latest file."""

    async def send(
        self, place: Place, channel_id: int, screen: Screen, nonce: str | None = None
    ) -> int:
        """Post a message, and give its id."""
        post = partial(self._post, place, channel_id, nonce)
        return await self._with_files_if_allowed(place, screen, post)

    async def _post(self, place: Place, channel_id: int, nonce: str | None, screen: Screen) -> int:
        catalog = await self.public_catalog(place.guild_id)
        try:
            return await self._send(catalog, channel_id, screen, nonce)
        except discord.HTTPException as error:
            if error.code == UNKNOWN_MESSAGE:  # The nonce names a message that was just deleted.
                raise NotYet from error
            if error.code != ARCHIVED:
                raise
        await self.reopen(await self.require_open(channel_id))
        return await self._send(catalog, channel_id, screen, nonce)

    async def send_privately(
        self, player: Player, place: Place, screen: Screen, nonce: str
    ) -> Sent | None:
        """Send a DM. Gives None if the player doesn't take them."""
        if player.user_id is None:
            return None
        try:
            return await self.send_dm(
                player, screen, await self._private_catalog(player, place), nonce
            )
        except discord.HTTPException as error:
            if is_final(error):
                return None
            raise

    async def send_dm(
        self, player: Player, screen: Screen, catalog: Catalog, nonce: str | None = None
    ) -> Sent:
        """Send a DM, and raise any error from Discord."""
        assert player.user_id is not None
        if player.settings.pings != "dm":
            await self._dms.turn()
        channel = await self._client.create_dm(discord.Object(player.user_id))
        return Sent(channel.id, await self._send(catalog, channel.id, screen, nonce))

    async def edit(
        self,
        place: Place,
        channel_id: int,
        message_id: int,
        screen: Screen,
        keep_files: bool = True,
    ) -> None:
        """Replace a message's text and buttons."""
        if screen.attachments and place.guild_id in self.without_uploads:
            screen = _without_files(screen)
        body = layout.post(screen, await self.public_catalog(place.guild_id))
        if not keep_files:
            body["attachments"] = []
        await self._message(channel_id, message_id).edit(**body)

    async def edit_dm(self, player: Player, place: Place, sent: Sent, screen: Screen) -> None:
        body = layout.post(screen, await self._private_catalog(player, place))
        await self._message(*sent).edit(**body)

    async def redraw(self, place: Place, channel_id: int, message_id: int, screen: Screen) -> None:
        """Replace all of a message, reopening its thread if need be."""
        catalog = await self.public_catalog(place.guild_id)

        async def edit(screen: Screen) -> None:
            files = await layout.files(screen, catalog, self.host.workers)
            body = layout.post(screen, catalog)
            await self._message(channel_id, message_id).edit(attachments=files, **body)

        try:
            await self._with_files_if_allowed(place, screen, edit)
        except discord.HTTPException as error:
            if error.code != ARCHIVED:
                raise
            await self.reopen(await self.require_open(channel_id))
            await self._with_files_if_allowed(place, screen, edit)

    async def replace_body(
        self, place: Place, channel_id: int, message_id: int, screen: Screen
    ) -> None:
        """Replace a message's text and files. Its headline and its buttons stay."""
        catalog = await self.public_catalog(place.guild_id)
        files = await layout.files(screen, catalog, self.host.workers)
        embeds = layout.post(screen, catalog)["embeds"]
        await self._message(channel_id, message_id).edit(embeds=embeds, attachments=files)

    async def delete(self, channel_id: int, message_id: int) -> None:
        await self._message(channel_id, message_id).delete()

    async def fetch(self, channel_id: int) -> object:
        return await self._client.fetch_channel(channel_id)

    async def require_open(self, channel_id: int) -> object:
        channel = await self.fetch(channel_id)
        if isinstance(channel, discord.Thread) and channel.locked:
            raise NoChannel(ChannelProblem.LOCKED)
        return channel

    async def reopen(self, channel: object) -> None:
        if isinstance(channel, discord.Thread) and channel.archived:
            await channel.edit(archived=False)

    async def keep_open(self, channel_id: int) -> None:
        """Reopen an archived thread, where buttons may fail. A refusal is left to its next post."""
        channel = await self.require_open(channel_id)
        try:
            await self.reopen(channel)
        except discord.HTTPException as error:
            if not is_final(error):
                raise

    async def archive(self, channel_id: int) -> None:
        """Close a thread, if it is open and the bot's own. A pinned one would lose its pin."""
        thread, bot = await self.fetch(channel_id), self._client.user
        if (
            isinstance(thread, discord.Thread)
            and not thread.archived
            and bot
            and thread.owner_id == bot.id
            and not thread.flags.pinned
        ):
            await thread.edit(archived=True)

    async def add_to_thread(self, thread_id: int, user_id: int) -> None:
        await self.reopen(await self.require_open(thread_id))
        await self.add_to_open_thread(thread_id, user_id)

    async def add_to_open_thread(self, thread_id: int, user_id: int) -> None:
        await self._client.http.add_user_to_thread(thread_id, user_id)

    async def delete_thread(self, thread_id: int) -> None:
        await self._client.http.delete_channel(thread_id)

    def guild(self, guild_id: int) -> discord.Guild:
        guild = self._client.get_guild(guild_id)
        if guild is None or guild.unavailable:
            raise NotYet
        return guild

    def audiences(self, guild_id: int) -> Audiences:
        return Audiences(self.host.db, self.guild(guild_id))

    async def public_catalog(self, guild_id: int) -> Catalog:
        guild = self._client.get_guild(guild_id)
        chosen = (await servers.settings(self.host.db, guild_id)).language
        return catalog_for(language_for(str(guild.preferred_locale) if guild else "", chosen))

    async def _with_files_if_allowed(
        self, place: Place, screen: Screen, attempt: Callable[[Screen], Awaitable[Answer]]
    ) -> Answer:
        try:
            answer = await attempt(screen)
        except discord.HTTPException as error:
            if error.code != UPLOADS_LIMITED:
                raise
            self.without_uploads.add(place.guild_id)
            return await attempt(_without_files(screen))
        if screen.attachments:
            self.without_uploads.discard(place.guild_id)
        return answer

    def _message(self, channel_id: int, message_id: int) -> discord.PartialMessage:
        return self._client.get_partial_messageable(channel_id).get_partial_message(message_id)

    async def _private_catalog(self, player: Player, place: Place) -> Catalog:
        seen = await players.last_language(self.host.db, player)
        if seen or player.settings.language != AUTO:
            return catalog_for(language_for(seen or "", player.settings.language))
        return await self.public_catalog(place.guild_id)

    async def _send(
        self, catalog: Catalog, channel_id: int, screen: Screen, nonce: str | None
    ) -> int:
        # Pictures that can wait take turns, so that a board is drawn behind one of them at most.
        waits = can_wait.get() and screen.attachments
        async with self._unhurried_drawing if waits else contextlib.nullcontext():
            files = await layout.files(screen, catalog, self.host.workers)
        channel = self._client.get_partial_messageable(channel_id)
        body: dict[str, Any] = {**layout.post(screen, catalog), "nonce": nonce}
        return (await channel.send(files=files, **body)).id


def _without_files(screen: Screen) -> Screen:
    return replace(screen, text=lines(screen.text, NO_UPLOADS), attachments=())
