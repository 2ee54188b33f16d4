"""The roles that Discord gives whoever is asking. `core.powers` says what each role may do."""

import discord

from provoco.core.match import Place
from provoco.core.powers import Actor, Power, Role
from provoco.store import servers
from provoco.ui.interactions.request import Request


async def actor(request: Request, place: Place | None = None) -> Actor:
    """Towards what is in this place, or else on this server. From elsewhere they have no role."""
    member, roles = request.interaction.user, Role(0)
    if not isinstance(member, discord.Member) or (place and place.guild_id != member.guild.id):
        return Actor(request.player, roles)
    organisers = (await servers.settings(request.host.db, member.guild.id)).organisers
    parent = member.guild.get_channel(place.parent_id) if place else None
    there = parent.permissions_for(member) if parent else member.guild_permissions
    here = request.interaction.permissions
    if organisers is None:
        roles |= Role.ANYONE
    elif member.get_role(organisers):
        roles |= Role.ORGANISER
    if here.manage_guild or here.administrator:
        roles |= Role.MODERATOR
    if there.manage_threads:
        roles |= Role.THREAD_MANAGER
    return Actor(request.player, roles)


async def may(request: Request, power: Power, place: Place | None = None) -> bool:
    return (await actor(request, place)).may(power)


async def require(request: Request, power: Power, place: Place | None = None) -> None:
    (await actor(request, place)).require(power)
