"""What Discord says of a person who isn't the one asking."""

import discord

from provoco.core.players import Player


async def member_of(guild: discord.Guild, player: Player) -> discord.Member | None:
    """Members aren't cached, so this is a request. None for someone who has left."""
    if player.user_id is None:
        return None
    try:
        return await guild.fetch_member(player.user_id)
    except discord.NotFound:
        return None
