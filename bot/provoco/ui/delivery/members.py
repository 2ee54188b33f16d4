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


async def can_see(channel: object, player: Player) -> bool:
    if not isinstance(channel, discord.abc.GuildChannel):
        return False
    member = await member_of(channel.guild, player)
    return member is not None and channel.permissions_for(member).view_channel
