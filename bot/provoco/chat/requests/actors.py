"""The roles that Discord gives whoever is asking. `powers` says what each role may do."""

import discord

from provoco.base.rules.counted_actions import CountedAction, Server
from provoco.base.rules.place import Place
from provoco.base.rules.powers import Actor, Power, Role
from provoco.base.store import counted_actions, servers
from provoco.chat.requests import members
from provoco.chat.requests.request import Request


async def actor(request: Request, place: Place | None = None) -> Actor:
    """The asker with their roles on this server. They have none if `place` is on another."""
    member, roles = request.interaction.user, Role(0)
    if not isinstance(member, discord.Member) or (place and place.guild_id != member.guild.id):
        return Actor(request.player, roles)
    organisers = (await servers.settings(request.host.db, member.guild.id)).organisers
    here = request.interaction.permissions
    if organisers is None:
        roles |= Role.ANYONE
    elif member.get_role(organisers):
        roles |= Role.ORGANISER
    if here.manage_guild or here.administrator:
        roles |= Role.MODERATOR
    played = CountedAction.PLAYED, Server(member.guild.id), request.now.wall, request.player
    return Actor(
        request.player, roles, bool(await counted_actions.expiry_dates(request.host.db, *played))
    )


async def may(request: Request, power: Power, place: Place | None = None) -> bool:
    return (await actor(request, place)).may(power)


async def require(request: Request, power: Power, place: Place | None = None) -> None:
    (await actor(request, place)).require(power)


async def managed_server(request: Request) -> int:
    """This server's id. Refuses someone who may not change its settings."""
    await require(request, Power.CONFIGURE)
    return members.server_id(request)
