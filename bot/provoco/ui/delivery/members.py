"""What Discord says of a person who isn't the one asking."""

import discord

from provoco.core.players import Player


async def can_see(channel: object, player: Player) -> bool:
    """Members aren't cached, so this is a request. Someone who has left sees nothing."""
    if not isinstance(channel, discord.abc.GuildChannel) or player.user_id is None:
        return False
    try:
        member = await channel.guild.fetch_member(player.user_id)
    except discord.NotFound:
        return False
    return channel.permissions_for(member).view_channel
