"""Moves the games of a deleted home channel to where new games would open."""

import discord

from provoco.base.rules.place import ChannelProblem, Place, Presence
from provoco.base.runtime.host import Host
from provoco.base.store import servers
from provoco.chat.delivery import venues
from provoco.chat.delivery.audiences import Audiences
from provoco.match.actions import places
from provoco.match.rules.match import Match, place_of


async def rehome(host: Host, guild: discord.Guild, match: Match) -> bool:
    """Move a game, and say whether it moved. If only its thread is gone, its players decide."""
    was = place_of(match)
    if was.problem is not ChannelProblem.DELETED or guild.get_channel(was.parent_id):
        return False
    home = (await servers.settings(host.db, guild.id)).home
    card_thread = guild.get_thread(was.card_channel_id)
    for parent_id in (card_thread.parent_id if card_thread else was.card_channel_id, home or 0):
        place = Place(guild.id, was.card_channel_id, parent_id, card_id=was.card_id)
        if await _suits(host, guild, match, place):
            await places.rehome(host, match.id, place)
            return True
    return False


async def _suits(host: Host, guild: discord.Guild, match: Match, place: Place) -> bool:
    was, audiences = place_of(match), Audiences(host.db, guild)
    choices = await venues.for_games(host.db, guild, place)
    if not (choices and audiences.may_move_to(place.room_id, was, match.players)):
        return False
    if match.kind.everyone_plays:
        return audiences.are_the_same(place, was)
    found = [await venues.presence_in_any(choices, each) for each in match.players]
    return Presence.SHUT_OUT not in found
