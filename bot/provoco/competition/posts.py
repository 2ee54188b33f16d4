"""Keeps a competition's card up to date. In a forum, the card has a post of its own."""

from dataclasses import replace

import discord

from provoco.base.rules.place import Place
from provoco.chat.delivery import venues
from provoco.chat.delivery.discord_api import DiscordApi
from provoco.chat.delivery.failures import UNKNOWN_CHANNEL, UNKNOWN_MESSAGE
from provoco.chat.delivery.threads import Threads
from provoco.chat.screens.screen import Screen
from provoco.competition import actions
from provoco.match.rules.competition import Competition
from provoco_engine.text import Text


async def move_home_if_lost(api: DiscordApi, competition: Competition, place: Place) -> bool:
    """Follow its games out of a deleted channel, and say whether it did. It then needs a card."""
    guild = api.guild(place.guild_id)
    if guild.get_channel(place.parent_id) or not (
        home := await venues.home_for(api.host.db, guild, place)
    ):
        return False
    await actions.move(api.host, competition, home.id)
    return True


async def show_card(
    api: DiscordApi,
    competition: Competition,
    nonce: str,
    place: Place,
    card: Screen,
    name: Text,
    game: str,
) -> None:
    """Edit the card, or post it if it is missing. `name` is the title of a forum post."""
    if place.card_id:
        try:
            await api.redraw(place, place.card_channel_id, place.card_id, card)
            return
        except discord.NotFound as error:
            if error.code == UNKNOWN_CHANNEL and place.card_channel_id != place.parent_id:
                place = replace(place, card_channel_id=place.parent_id)
            elif error.code != UNKNOWN_MESSAGE:
                raise
    channel_id = place.card_channel_id
    forum = api.guild(place.guild_id).get_channel(channel_id)
    if isinstance(forum, discord.ForumChannel):
        channel_id = card_id = await Threads(api).open_in(forum, name, card, game, None)
        try:  # The forum post may be an earlier one, whose card is out of date or deleted.
            await api.edit(place, channel_id, card_id, card)
        except discord.NotFound:
            card_id = await api.send(place, channel_id, card, nonce)
    else:
        card_id = await api.send(place, channel_id, card, nonce)
    await actions.card_posted(api.host, competition, channel_id, card_id)
