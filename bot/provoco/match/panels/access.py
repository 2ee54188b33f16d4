"""What whoever is asking may see, and who may play a game."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial

import discord

from provoco.base.rules.place import Place
from provoco.base.rules.times import DAY
from provoco.chat.requests.members import audiences, can_view
from provoco.chat.requests.request import Request
from provoco.match.actions import fair_play
from provoco.match.rules.archive import Audience
from provoco.match.rules.fair_play import NoHelp
from provoco.match.rules.match import Match
from provoco.match.rules.state import Status
from provoco.match.store import archive, matches
from provoco.match.store.matches import NoSuchGame
from provoco_engine import Position
from provoco_engine.errors import Refusal
from provoco_engine.text import Text


def may_watch(request: Request, match: Match) -> bool:
    """A game is visible to its players or its importer, and to those who can view its channel."""
    if match.belongs_to(request.player):
        return True
    return match.place is not None and can_view(request, match.place)


async def watchable(request: Request, places: Mapping[int, Place]) -> Iterator[int]:
    """`may_watch`, for many games by their ids, without loading them."""
    own = await matches.ids_of_player(request.host.db, request.player)
    return (number for number, place in places.items() if number in own or can_view(request, place))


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
    visible = tuple(room.room_id for room in rooms if can_view(request, room))
    return Audience(request.player.id, guild_id, visible)


def require_able_to_share(request: Request, match: Match, channel_id: int) -> None:
    """Refuse to post for someone muted here, or to show a game to anyone who may not see it."""
    interaction, place = request.interaction, match.place
    rights, in_thread = interaction.permissions, isinstance(interaction.channel, discord.Thread)
    if interaction.guild and not (
        rights.send_messages_in_threads if in_thread else rights.send_messages
    ):
        raise Refusal(Text("You can't post in this channel. Share it from one where you can."))
    if place and not (
        interaction.guild and audiences(request).channel_may_see(channel_id, place, match.players)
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
        and (here.side_of(player) or here.kind.everyone_plays or not to_play)
    ):
        return here
    practice = await matches.latest_practice(db, player, ended_since=request.now.wall - DAY)
    if here and practice and here.side_of(player):
        return max(practice, here, key=lambda match: match.active_at)
    if practice and practice.status is Status.PLAYING:
        return practice
    only = await _only_game(request)
    if to_play and only:
        return here if here and here.side_of(player) else only
    return practice or here or only


async def _only_game(request: Request) -> Match | None:
    """Under way on this server, or on any if this is a DM."""
    games = [
        each
        for each in await matches.of_player(request.host.db, request.player, Status.PLAYING)
        if each.place and request.interaction.guild_id in (None, each.place.guild_id)
    ]
    return games[0] if len(games) == 1 else None


def is_inferred(request: Request, match: Match, number: int | None) -> bool:
    """It was taken for being their only game, but they may have meant a vote or a puzzle."""
    is_elsewhere = match.place and match.place.channel_id != request.interaction.channel_id
    return number is None and bool(is_elsewhere)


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
