"""Tells people of something, when no board can tell them.

Discord's policy is against DMs that nobody asked for. So news goes beside the card, unless its
reader chose DMs or that channel is out of reach.
"""

from collections.abc import Awaitable, Callable, Sequence

import discord

from provoco.base.rules.place import NoChannel, Place
from provoco.base.rules.players import Player
from provoco.base.store import players
from provoco.base.store.database import Reader
from provoco.chat.delivery.discord_api import DiscordApi
from provoco.chat.delivery.failures import is_final
from provoco.chat.screens.screen import Screen
from provoco_engine.text import Text, Words

News = Callable[[Sequence[Player]], Screen]
"""Builds the message, given the people whom it is for."""


async def tell(
    api: DiscordApi,
    people: Sequence[Player],
    place: Place,
    news: News,
    nonce: str,
    public: bool = False,
    may_dm: Callable[[Player], Awaitable[bool]] | None = None,
) -> int | None:
    """Tell people, and give the id of any channel post. `public` news always gets one."""

    async def by_dm(player: Player) -> bool:
        if may_dm and not await may_dm(player):
            return False
        # Discord drops a repeated nonce, so each message needs its own.
        own_nonce = f"{player.id}-{nonce}"[: len(nonce)]
        return bool(await api.send_privately(player, place, news([player]), own_nonce))

    untold = [each for each in people if not (chose_dms(each) and await by_dm(each))]
    if (untold or public) and (posted := await post(api, place, news(untold), nonce)):
        return posted
    for player in untold:
        if player.settings.news == "anywhere" and not chose_dms(player):
            await by_dm(player)
    return None


async def post(api: DiscordApi, place: Place, screen: Screen, nonce: str) -> int | None:
    """Post in the card's channel. Gives the message's id, or None if Discord refused it."""
    try:
        # Check for a lock first, since with Manage Threads our post would get past one.
        if place.card_channel_id != place.parent_id:
            await api.require_open(place.card_channel_id)
        return await api.send(place, place.card_channel_id, screen, nonce)
    except (discord.HTTPException, NoChannel) as error:
        if not is_final(error):
            raise
        return None


def wanting_news(people: Sequence[Player]) -> list[Player]:
    return [each for each in people if each.user_id and each.settings.news != "off"]


async def actor_name(db: Reader, player_id: int) -> Words:
    """The name of whoever removed, closed or annulled something. An older post may have no id."""
    return (await players.get(db, player_id)).label if player_id else Text("a moderator")


def chose_dms(player: Player) -> bool:
    return player.settings.pings == "dm" and player.settings.news != "channel"
