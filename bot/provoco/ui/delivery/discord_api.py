"""The requests that delivery makes of Discord, each with a time limit."""

import asyncio
import contextlib

import discord

from provoco.core.match import Loss, Match, Place
from provoco.core.places import NoChannel, place_of
from provoco.core.players import Player
from provoco.ui.delivery.failures import (
    ALREADY_HAS_THREAD,
    ARCHIVED,
    DISCORD_ERRORS,
    UNKNOWN_MESSAGE,
    is_final,
)
from provoco.ui.messages import layout, wording
from provoco.ui.messages.drawing_pool import DrawingPool
from provoco.ui.messages.languages import catalog_for
from provoco.ui.messages.screen import Screen
from provoco_engine import Side
from provoco_engine.text import Catalog

TIME_LIMIT = 20


class NotYet(Exception):
    """The request may succeed later."""


class DiscordApi:
    """Channels are addressed by id, because an archived thread is not in discord.py's cache."""

    def __init__(self, client: discord.Client, drawing: DrawingPool) -> None:
        self._client, self._drawing = client, drawing

    async def send(self, place: Place, channel_id: int, screen: Screen, nonce: str) -> int:
        """Post a message, and give its id."""
        try:
            return await self._send(place, channel_id, screen, nonce)
        except discord.HTTPException as error:
            if error.code == UNKNOWN_MESSAGE:  # The nonce names a message that was just deleted.
                raise NotYet from error
            if error.code != ARCHIVED:
                raise
        await self.reopen(await self.require_open(channel_id))
        return await self._send(place, channel_id, screen, nonce)

    async def send_privately(
        self, player: Player, place: Place, screen: Screen, nonce: str
    ) -> bool:
        """Send a DM, and say whether the player takes them."""
        if player.user_id is None:
            return False
        try:
            async with asyncio.timeout(TIME_LIMIT):
                channel = await self._client.create_dm(discord.Object(player.user_id))
            await self._send(place, channel.id, screen, nonce)
        except discord.HTTPException as error:
            if is_final(error):
                return False
            raise
        return True

    async def reach(self, player: Player, place: Place, screen: Screen, nonce: str) -> None:
        """Tell a player by DM, or failing that beside the card, or failing that not at all."""
        if not await self.send_privately(player, place, screen, nonce):
            with contextlib.suppress(discord.Forbidden, discord.NotFound):
                await self.send(place, place.home_id, screen, nonce)

    async def edit(self, place: Place, channel_id: int, message_id: int, screen: Screen) -> None:
        """Replace a message's text and buttons. Its files stay."""
        message = self._client.get_partial_messageable(channel_id).get_partial_message(message_id)
        async with asyncio.timeout(TIME_LIMIT):
            await message.edit(**layout.post(screen, self._catalog(place)))

    async def fetch(self, channel_id: int) -> object:
        async with asyncio.timeout(TIME_LIMIT):
            return await self._client.fetch_channel(channel_id)

    async def require_open(self, channel_id: int) -> object:
        channel = await self.fetch(channel_id)
        if isinstance(channel, discord.Thread) and channel.locked:
            raise NoChannel(Loss.LOCKED)
        return channel

    async def reopen(self, channel: object) -> None:
        if isinstance(channel, discord.Thread):
            async with asyncio.timeout(TIME_LIMIT):
                await channel.edit(archived=False)

    async def add_to_thread(self, thread_id: int, user_id: int) -> None:
        thread = await self.require_open(thread_id)
        assert isinstance(thread, discord.Thread)
        if thread.archived:
            await self.reopen(thread)
        async with asyncio.timeout(TIME_LIMIT):
            await thread.add_user(discord.Object(user_id))

    async def open_thread(self, match: Match, card_id: int) -> None:
        """Open a thread on a match's card, with both players in it. It gets the card's id."""
        place, players = place_of(match), [match.player(side) for side in Side]
        home = self._client.get_partial_messageable(place.home_id, guild_id=place.guild_id)
        if home.guild is None:
            raise NotYet
        name = wording.names(match).say(self._catalog(place))
        try:
            async with asyncio.timeout(TIME_LIMIT):
                thread = await home.get_partial_message(card_id).create_thread(
                    name=name[:100],
                    auto_archive_duration=10080,  # a week, the longest
                )
        except discord.HTTPException as error:
            if error.code == ALREADY_HAS_THREAD:
                return
            raise
        for user_id in filter(None, (player.user_id for player in players)):
            with contextlib.suppress(*DISCORD_ERRORS):  # Their first ping adds them anyway.
                async with asyncio.timeout(TIME_LIMIT):
                    await thread.add_user(discord.Object(user_id))

    def _catalog(self, place: Place) -> Catalog:
        guild = self._client.get_guild(place.guild_id)
        return catalog_for(
            str(guild.preferred_locale if guild else discord.Locale.american_english)
        )

    async def _send(self, place: Place, channel_id: int, screen: Screen, nonce: str) -> int:
        catalog = self._catalog(place)
        files = await layout.files(screen, catalog, self._drawing)
        async with asyncio.timeout(TIME_LIMIT):
            channel = self._client.get_partial_messageable(channel_id)
            return (await channel.send(files=files, nonce=nonce, **layout.post(screen, catalog))).id
