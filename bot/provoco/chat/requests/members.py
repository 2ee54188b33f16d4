"""Who is asking, where, and what they can see there."""

import contextlib

import discord

from provoco.base.rules.place import Place
from provoco.base.rules.players import Player
from provoco.chat.delivery.audiences import Audiences
from provoco.chat.requests.request import Request, person
from provoco_engine.errors import Refusal
from provoco_engine.text import Text


def can_view(request: Request, place: Place) -> bool:
    """Whether the asker may see this place. Always false from a DM or another server."""
    member, channel = request.interaction.user, request.interaction.channel
    return isinstance(member, discord.Member) and audiences(request).member_may_see(
        member, place, channel
    )


async def may_see(request: Request, place: Place) -> bool:
    """As `can_view`, but also from a DM, where it costs a request to Discord."""
    if request.interaction.guild_id:
        return can_view(request, place)
    guild = request.interaction.client.get_guild(place.guild_id)
    return guild is not None and await Audiences(request.host.db, guild).player_may_see(
        request.player, place
    )


def audiences(request: Request) -> Audiences:
    server_id(request)
    assert request.interaction.guild is not None
    return Audiences(request.host.db, request.interaction.guild)


def server_id(request: Request) -> int:
    if request.interaction.guild_id is None:
        raise Refusal(Text("That only works in a server. Try it in one of your server's channels."))
    return request.interaction.guild_id


async def member_here(request: Request, user_id: int | None) -> Player:
    """Fetch a member, and refuse one who could not play in this channel."""
    guild = request.interaction.guild
    if guild and user_id:
        with contextlib.suppress(discord.NotFound):
            member = await guild.fetch_member(user_id)
            require_able_to_play(request, member)
            return person(member)
    raise Refusal(Text("I can't find that player here any more. Pick another, or anyone."))


def require_able_to_play(request: Request, user: discord.User | discord.Member) -> None:
    """Refuse an opponent who could not take part in a game in this channel."""
    if user.bot:
        raise Refusal(Text("Bots can't be challenged. Pick a person, or try /practice."))
    if not isinstance(user, discord.Member):
        raise Refusal(
            Text("{player} isn't in this server. Invite them first.", player=person(user).label)
        )
    channel, rights = request.interaction.channel, user.resolved_permissions
    if rights is None and isinstance(channel, discord.abc.GuildChannel | discord.Thread):
        rights = channel.permissions_for(user)
    if not (rights and rights.view_channel):
        raise Refusal(
            Text(
                "{player} can't see this channel. Try one that you share.",
                player=person(user).label,
            )
        )
