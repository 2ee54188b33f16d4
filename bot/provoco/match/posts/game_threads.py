"""Finds a new game its channel: in the home, or else near its card."""

import time
from collections.abc import Awaitable, Callable
from functools import partial

import discord

from provoco.base.rules.place import ChannelProblem
from provoco.base.store import servers
from provoco.chat.delivery import venues
from provoco.chat.delivery.discord_api import DiscordApi
from provoco.chat.delivery.failures import is_final, problem_from
from provoco.chat.delivery.threads import Threads
from provoco.chat.delivery.venues import Venue
from provoco.match.actions import receipts
from provoco.match.rules.match import Match, place_of
from provoco.match.screens import cards, wording
from provoco.match.store import spectators

Opening = Callable[[], Awaitable[int]]
"""One way to open a game's thread. Gives the thread's id."""


async def find_channel(api: DiscordApi, match: Match, nonce: str) -> Match:
    """Open the game's thread, or use the card's own channel if no thread can be opened."""
    guild_id = place_of(match).guild_id
    if (wait := api.threads_limited_until.get(guild_id, 0) - time.monotonic()) > 0:
        raise discord.RateLimited(wait)
    try:
        return await _open(api, match, nonce)
    except discord.RateLimited as limited:
        api.threads_limited_until[guild_id] = time.monotonic() + limited.retry_after
        raise


async def _open(api: DiscordApi, match: Match, nonce: str) -> Match:
    place, capped = place_of(match), False
    for parent_id, opening in await _openings(api, match, nonce):
        try:
            thread_id = await opening()
        except discord.HTTPException as error:
            if not is_final(error):
                raise
            if capped := problem_from(error) is ChannelProblem.THREAD_CAP:
                break
        else:
            return await receipts.channel_found(api.host, match, thread_id, parent_id)
    return await receipts.channel_found(
        api.host, match, place.card_channel_id, place.parent_id, capped
    )


async def _openings(api: DiscordApi, match: Match, nonce: str) -> list[tuple[int, Opening]]:
    """The ways to open a thread, best first, each with the id of the channel it would be in."""
    place = place_of(match)
    guild = api.guild(place.guild_id)
    settings = await servers.settings(api.host.db, guild.id)
    home = await venues.home_for_game(api.host.db, guild, place, match.players)
    own = guild.get_channel(place.parent_id)
    found: list[tuple[int, Opening]] = []
    card_is_in_own = isinstance(own, discord.TextChannel) and own.id == place.card_channel_id
    game = match.position.variant.name
    if (
        home
        and not venues.fault_in(home, game)
        and not (home == own and card_is_in_own and place.card_id)
    ):
        found.append((home.id, partial(_in, api, home, match, f"{nonce}h")))
    if place.card_id and card_is_in_own and (settings.threads or home == own):
        assert isinstance(own, discord.TextChannel)
        found.append((own.id, partial(_on_card, api, own, match, place.card_id)))
    elif not place.card_id and own != home and venues.is_usable(own):
        found.append((own.id, partial(_in, api, own, match, f"{nonce}c")))
    return found


async def _in(api: DiscordApi, venue: Venue, match: Match, nonce: str) -> int:
    name, game = wording.names(match), match.position.variant.name
    thread_id = await Threads(api).open_in(venue, name, cards.signpost(match), game, nonce)
    await _add_people(api, match, thread_id)
    return thread_id


async def _on_card(
    api: DiscordApi, channel: discord.TextChannel, match: Match, card_id: int
) -> int:
    if await Threads(api).open_on(channel, card_id, wording.names(match)):
        await _add_people(api, match, card_id)
    return card_id


async def _add_people(api: DiscordApi, match: Match, thread_id: int) -> None:
    """A game that has moved has followers already. Discord adds none who can't see the thread."""
    willing = [each for each in match.players if each.settings.pings != "off"]  # It pings them.
    followers = await spectators.of_match(api.host.db, match.id)
    await Threads(api).add_people(thread_id, [*willing, *followers])
