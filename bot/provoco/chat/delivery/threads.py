"""Opens threads and forum posts, each of them once however often it is asked."""

import contextlib
from collections.abc import Iterable
from typing import Final

import discord

from provoco.base.rules.place import Place
from provoco.base.rules.players import Player
from provoco.chat.delivery.discord_api import DiscordApi
from provoco.chat.delivery.failures import ALREADY_HAS_THREAD, DISCORD_ERRORS, is_final
from provoco.chat.delivery.request_monitor import sending_once
from provoco.chat.delivery.venues import Venue, tags_in
from provoco.chat.screens import layout
from provoco.chat.screens.screen import Screen
from provoco_engine.text import Text

A_WEEK: Final = 10080  # minutes; the longest that a quiet thread stays open
MAX_NAME_LENGTH = 100


class Threads:
    def __init__(self, api: DiscordApi) -> None:
        self._api = api

    async def open_on(self, channel: discord.TextChannel, message_id: int, name: Text) -> bool:
        """Open a thread on a message, whose id it shares. Says whether the thread is new."""
        try:
            await channel.get_partial_message(message_id).create_thread(
                name=await self._said(name, channel.guild), auto_archive_duration=A_WEEK
            )
        except discord.HTTPException as error:
            if error.code == ALREADY_HAS_THREAD:
                return False
            raise
        return True

    async def open_in(
        self, venue: Venue, name: Text, starter: Screen, game: str, nonce: str | None
    ) -> int:
        """Open a thread or forum post, or reuse our open one of that name. Gives its id."""
        guild, said = venue.guild, await self._said(name, venue.guild)
        # A forum post takes no nonce, and we may have made it just before a crash.
        for each in await guild.active_threads():
            is_ours = (each.parent_id, each.owner_id, each.name) == (venue.id, guild.me.id, said)
            if is_ours and not each.locked:
                return each.id
        if isinstance(venue, discord.TextChannel):
            return await self._open_on_signpost(venue, name, starter, nonce)
        body = layout.post(starter, await self._api.public_catalog(guild.id))
        with sending_once():
            post, _ = await venue.create_thread(
                name=said, auto_archive_duration=A_WEEK, applied_tags=tags_in(venue, game), **body
            )
        return post.id

    async def add_people(self, thread_id: int, people: Iterable[Player]) -> None:
        for user_id in filter(None, (each.user_id for each in people)):
            with contextlib.suppress(*DISCORD_ERRORS):  # Their first ping adds them anyway.
                await self._api.add_to_open_thread(thread_id, user_id)

    async def _open_on_signpost(
        self, channel: discord.TextChannel, name: Text, signpost: Screen, nonce: str | None
    ) -> int:
        place = Place(channel.guild.id, channel.id, channel.id)
        message_id = await self._api.send(place, channel.id, signpost, nonce)
        try:
            await self.open_on(channel, message_id, name)
        except (discord.HTTPException, discord.RateLimited) as error:
            if is_final(error) or isinstance(error, discord.RateLimited):  # No thread was made.
                with contextlib.suppress(*DISCORD_ERRORS):
                    await self._api.delete(channel.id, message_id)
            raise
        return message_id

    async def _said(self, name: Text, guild: discord.Guild) -> str:
        return name.say(await self._api.public_catalog(guild.id))[:MAX_NAME_LENGTH].strip()
