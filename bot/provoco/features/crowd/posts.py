"""Delivers the posts that only the crowd's game has."""

import discord

from provoco.base.rules.place import Place
from provoco.chat.delivery import venues
from provoco.chat.delivery.deliverers import Delivery
from provoco.features.crowd import actions
from provoco.features.crowd.post_kinds import StartNextGame, VotesChanged
from provoco.match.actions.receipts import Receipt
from provoco.match.posts.boards import update_board
from provoco.match.posts.for_match import delivers_for_match
from provoco.match.rules.match import Match, place_of


@delivers_for_match(VotesChanged)
async def redraw_board(delivery: Delivery[VotesChanged], match: Match) -> Receipt | None:
    return await update_board(delivery.api, match, redraw=True)


@delivers_for_match(StartNextGame)
async def start_next_game(delivery: Delivery[StartNextGame], match: Match) -> None:
    """Start the next game where this one began, if games can still open from there."""
    api, was = delivery.api, place_of(match)
    channel = await api.require_open(was.card_channel_id)
    parent_id = channel.parent_id if isinstance(channel, discord.Thread) else was.card_channel_id
    place = Place(was.guild_id, was.card_channel_id, parent_id, was.private)
    if await venues.for_games(delivery.db, api.guild(was.guild_id), place):
        await actions.start_next_game(api.host, match, place)
