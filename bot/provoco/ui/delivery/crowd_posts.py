"""Delivers the posts that only the crowd's game has."""

import discord

from provoco.core.crowd_posts import StartNextGame, VotesChanged
from provoco.core.place import Place
from provoco.core.posted import Match, place_of
from provoco.host import crowd
from provoco.host.receipts import Receipt
from provoco.ui.delivery import venues
from provoco.ui.delivery.board_posts import update_board
from provoco.ui.delivery.deliverers import Delivery
from provoco.ui.delivery.for_match import delivers_for_match


@delivers_for_match(VotesChanged)
async def redraw_board(delivery: Delivery[VotesChanged], match: Match) -> Receipt | None:
    return await update_board(delivery.api, match, redraw=True)


@delivers_for_match(StartNextGame)
async def start_next_game(delivery: Delivery[StartNextGame], match: Match) -> None:
    """It begins where this one did, if games can still open from there."""
    api, was = delivery.api, place_of(match)
    channel = await api.require_open(was.card_channel_id)
    parent_id = channel.parent_id if isinstance(channel, discord.Thread) else was.card_channel_id
    place = Place(was.guild_id, was.card_channel_id, parent_id, was.private)
    if await venues.for_games(delivery.db, api.guild(was.guild_id), place):
        await crowd.carry_on(api.host, match, place)
