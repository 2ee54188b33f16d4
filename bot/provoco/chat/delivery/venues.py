"""The forums and text channels in which a game can get a thread, and when the home is the one."""

import re
from collections.abc import Iterable
from typing import TypeGuard

import discord

from provoco.base.rules.place import Place, Presence
from provoco.base.rules.players import EVERYONE, Player
from provoco.base.store import servers
from provoco.base.store.database import Reader
from provoco.chat.delivery import permissions
from provoco.chat.delivery.audiences import Audiences, member_of
from provoco_engine.games import GAMES
from provoco_engine.notation import plain
from provoco_engine.text import Text

Venue = discord.TextChannel | discord.ForumChannel


_SUITS_ANY_POST = re.compile(
    r"\W*((board |other )?games?|others?|misc\w*|general|provoco|その他|(ボード)?ゲーム|対局)\W*"
)


def fault_in(venue: Venue, game: str | None = None) -> Text | None:
    """Why the bot can't open threads there, in words for a moderator.

    For this game, or else for any. An empty name stands for a post that is of no one game.
    """
    is_forum = isinstance(venue, discord.ForumChannel)
    needed = permissions.TO_POST_IN_A_FORUM if is_forum else permissions.WANTED
    if lack := permissions.lack_in(venue, permissions.granted_in(venue), needed):
        return lack
    if not (isinstance(venue, discord.ForumChannel) and venue.flags.require_tag):
        return None
    if any(tags_in(venue, each) for each in (GAMES if game is None else [game])):
        return None
    return Text(
        "⚠️ <#{channel}> requires a tag, and has none that I may use for {post}. Add one such as "
        '"Games", that isn\'t only for moderators.',
        channel=venue.id,
        post=game.capitalize() if game else Text("my posts"),
    )


def is_usable(channel: object) -> TypeGuard[Venue]:
    return isinstance(channel, Venue) and fault_in(channel) is None


def tags_in(forum: discord.ForumChannel, game: str) -> list[discord.ForumTag]:
    """The one that names the game. Or else, if a post must have one, one that suits any post."""
    free = {plain(tag.name): tag for tag in forum.available_tags if not tag.moderated}
    named = sorted((name for name in free if game and game in name), key=len)
    neutral = [name for name in free if _SUITS_ANY_POST.fullmatch(name)]
    return [free[name] for name in named or (neutral if forum.flags.require_tag else [])][:1]


async def home_for(db: Reader, guild: discord.Guild, place: Place) -> Venue | None:
    """The home, if what began in this place may move there. Nothing gets a wider audience."""
    home = guild.get_channel((await servers.settings(db, guild.id)).home or 0)
    return (
        home if is_usable(home) and Audiences(db, guild).channel_may_see(home.id, place) else None
    )


async def home_for_game(
    db: Reader, guild: discord.Guild, place: Place, players: Iterable[Player]
) -> Venue | None:
    """The home, if it also keeps the game within reach of all who play in it."""
    if not (home := await home_for(db, guild, place)):
        return None
    in_home = Place(guild.id, home.id, home.id)
    for player in players:
        if player.id == EVERYONE.id and not Audiences(db, guild).are_the_same(place, in_home):
            return None
        if player.user_id and await presence(home, player) is Presence.SHUT_OUT:
            return None
    return home


async def for_games(db: Reader, guild: discord.Guild, place: Place) -> list[Venue]:
    """Where games arranged from here may open, the best first. None, if it is out of reach."""
    if not (own := Audiences(db, guild).known_channel(place.parent_id)):
        return []
    home, settings = await home_for(db, guild, place), await servers.settings(db, guild.id)
    allowed = settings.threads and settings.hosts_games(place.parent_id)
    return [*([home] if home else []), *([own] if allowed and is_usable(own) else [])]


async def presence_in_any(choices: Iterable[Venue], player: Player) -> Presence:
    for venue in choices:
        if (found := await presence(venue, player)) is not Presence.SHUT_OUT:
            return found
    return Presence.SHUT_OUT


async def presence(venue: Venue, player: Player) -> Presence:
    member = await member_of(venue.guild, player)
    if member is None:
        return Presence.LEFT
    # A timeout passes, and must not decide where a game of weeks is played.
    member.timed_out_until = None
    rights = venue.permissions_for(member)
    able = rights.view_channel and rights.send_messages_in_threads and rights.read_message_history
    return Presence.HERE if able else Presence.SHUT_OUT
