"""Who may see a game, and who may play one."""

import contextlib
from collections.abc import Sequence
from functools import partial

import discord

from provoco.core.archive import Audience
from provoco.core.fair_play import NoHelp
from provoco.core.match import Match, Place, Status
from provoco.core.players import Player
from provoco.core.times import DAY
from provoco.host import fair_play
from provoco.store import archive, matches, servers
from provoco.store.matches import NoSuchGame
from provoco.ui.interactions.request import Request, person
from provoco_engine import Position, Side
from provoco_engine.errors import Refusal
from provoco_engine.text import Text


def may_watch(request: Request, match: Match) -> bool:
    """A game is visible to its players or its importer, and to those who can view its channel."""
    if match.side_of(request.player) or match.importer_id == request.player.id:
        return True
    place, guild = match.place, request.interaction.guild
    if place and guild and match.is_crowds and guild.id == place.guild_id and place.problem:
        # It names nobody, and with its channel gone it would stand in the way of another.
        return can_view(request, place) or guild.get_channel(place.parent_id) is None
    return place is not None and can_view(request, place)


def can_view(request: Request, place: Place) -> bool:
    interaction, member = request.interaction, request.interaction.user
    if interaction.guild_id != place.guild_id or not isinstance(member, discord.Member):
        return False
    if interaction.channel_id in (place.card_channel_id, place.channel_id):
        return True
    parent = member.guild.get_channel(place.parent_id)
    if parent is None:  # It was deleted.
        return member.guild_permissions.administrator
    # Who belongs to a private thread is not known from outside it.
    rights = parent.permissions_for(member)
    return rights.view_channel and (rights.manage_threads or not place.private)


async def require_help_allowed(request: Request, *positions: Position) -> None:
    if await closed_to_help(request, positions):
        raise NoHelp


async def closed_to_help(request: Request, positions: Sequence[Position]) -> set[Position]:
    guild_id, sees = request.interaction.guild_id, partial(may_watch, request)
    return await fair_play.closed_to(request.host, request.player, positions, guild_id, sees)


async def audience(request: Request) -> Audience:
    """`may_watch`, for every finished game at once."""
    guild_id = request.interaction.guild_id
    rooms = await archive.rooms(request.host.db, guild_id) if guild_id else []
    visible = tuple(room.card_channel_id for room in rooms if can_view(request, room))
    return Audience(request.player.id, guild_id, visible)


def manages_server(request: Request) -> bool:
    rights = request.interaction.permissions
    return request.interaction.guild_id is not None and (
        rights.manage_guild or rights.administrator
    )


async def may_organise(request: Request, guild_id: int) -> bool:
    member = request.interaction.user
    role_id = (await servers.settings(request.host.db, guild_id)).organisers
    has_role = not role_id or (isinstance(member, discord.Member) and member.get_role(role_id))
    return bool(has_role) or manages_server(request)


async def require_organiser(request: Request) -> None:
    if not await may_organise(request, server_id(request)):
        raise Refusal(Text("This server leaves starting that to its organisers. Ask a moderator."))


def require_manager(request: Request) -> None:
    if not manages_server(request):
        raise Refusal(Text("That needs the Manage Server permission. Ask a moderator."))


def moderates(request: Request, place: Place) -> bool:
    """Whether this person could unlock a thread there."""
    member = request.interaction.user
    if not isinstance(member, discord.Member) or member.guild.id != place.guild_id:
        return False
    parent = member.guild.get_channel(place.parent_id)
    return (parent.permissions_for(member) if parent else member.guild_permissions).manage_threads


async def require_players_can_see(request: Request, match: Match) -> None:
    """Nobody may carry a game off to where their opponent would lose on time unawares."""
    guild = request.interaction.guild
    assert guild is not None
    for user_id in filter(None, (match.player(side).user_id for side in Side)):
        with contextlib.suppress(discord.NotFound):  # Someone who has left holds nobody up.
            require_able_to_play(request, await guild.fetch_member(user_id))


def require_able_to_share(request: Request, match: Match) -> None:
    """Refuse to post for someone muted here, or to carry a hidden game out of its channel."""
    interaction, place = request.interaction, match.place
    rights, in_thread = interaction.permissions, isinstance(interaction.channel, discord.Thread)
    if interaction.guild and not (
        rights.send_messages_in_threads if in_thread else rights.send_messages
    ):
        raise Refusal(Text("You can't post in this channel. Share it from one where you can."))
    if place is None or interaction.channel_id in (place.card_channel_id, place.channel_id):
        return
    parent = interaction.guild and interaction.guild.get_channel(place.parent_id)
    if (
        not parent
        or place.private
        or not parent.permissions_for(parent.guild.default_role).view_channel
    ):
        raise Refusal(
            Text(
                "Not everyone here can see game #{number}. Share it in its own channel.",
                number=match.id,
            )
        )


async def find(request: Request, number: int | None, to_play: bool = False) -> Match:
    """The game with this number if it may be seen, or else this channel's or a practice game."""
    if number is None:
        meant = await _game_meant(request, to_play)
        if meant is None:
            raise Refusal(
                Text("There's no game in this channel. Use /games to find yours, or /challenge.")
            )
        request.interaction.extras["game"] = meant.id  # for the log
        return meant
    request.interaction.extras["game"] = number
    match = await matches.get(request.host.db, number)
    if not may_watch(request, match):
        raise NoSuchGame(number)
    return match


async def _game_meant(request: Request, to_play: bool) -> Match | None:
    db, player = request.host.db, request.player
    here = await matches.latest_in(db, request.interaction.channel_id or 0)
    if (
        here
        and here.status is Status.PLAYING
        and (here.side_of(player) or here.is_crowds or not to_play)
    ):
        return here
    practice = await matches.latest_practice(db, player, ended_since=request.now.wall - DAY)
    if here and practice and here.side_of(player):
        return max(practice, here, key=lambda match: match.active_at)
    return practice or here


async def find_started(request: Request, number: int | None) -> Match:
    match = await find(request, number)
    if match.status not in (Status.PLAYING, Status.OVER):
        raise Refusal(
            Text(
                "Game #{number} hasn't started. Use /rules to see its opening position.",
                number=match.id,
            )
        )
    return match


def server_id(request: Request) -> int:
    if request.interaction.guild_id is None:
        raise Refusal(Text("That only works in a server. Try it in one of your server's channels."))
    return request.interaction.guild_id


async def member_here(request: Request, user_id: int | None) -> Player:
    """Someone who could take part in a game in this channel."""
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
