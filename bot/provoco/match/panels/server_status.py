"""What /admin status says: the settings, and what would stop games."""

import discord

from provoco.base.rules.place import Place
from provoco.base.rules.players import AUTO
from provoco.base.rules.servers import MODERATORS_ONLY, ServerSettings
from provoco.base.store import servers
from provoco.chat.delivery import permissions, venues
from provoco.chat.delivery.discord_api import NO_UPLOADS
from provoco.chat.requests.request import Request
from provoco.chat.requests.sections import IN_STATUS, gathered
from provoco.chat.screens import markdown
from provoco.chat.screens.languages import LANGUAGES
from provoco.chat.screens.markdown import heading, lines, small
from provoco.match.rules.clock_reader import read_control
from provoco_engine.games import GAMES
from provoco_engine.text import Text, Words

LANGUAGE_CHOICES: dict[str, Words] = {AUTO: Text("The server's own"), **LANGUAGES}


async def show(request: Request, guild_id: int) -> None:
    settings, guild = await servers.settings(request.host.db, guild_id), request.interaction.guild
    assert guild is not None
    if settings.organisers is None:
        organisers = Text("anyone")
    elif settings.organisers == MODERATORS_ONLY:
        organisers = Text("moderators")
    else:
        organisers = Text("<@&{role}> and moderators", role=settings.organisers)
    await request.show(
        lines(
            heading(Text("Provoco on this server")),
            _home(guild, settings),
            await _passing_the_home_by(request, guild, settings),
            Text("Threads: on") if settings.threads else Text("Threads: off"),
            Text("Channels for games: {channels}", channels=markdown.channels(settings.channels))
            if settings.channels
            else Text("Channels for games: all"),
            Text("Default clock: {clock}", clock=read_control(settings.clock).words),
            Text(
                "Language of public posts: {language}",
                language=LANGUAGE_CHOICES.get(settings.language, settings.language),
            ),
            Text(
                "Tournaments, ladders and /crowd may be started by: {organisers}",
                organisers=organisers,
            ),
            *(await gathered(IN_STATUS, request)).lines,
            NO_UPLOADS if guild_id in request.services.api.without_uploads else None,
            *_limits_of_channels(guild, settings),
            *_lacking(request, settings)[:5] or [Text("I have every permission that I need.")],
            small(Text("AutoMod or Discord's limits may still stop a post. Try /admin selftest.")),
        )
    )


def _home(guild: discord.Guild, settings: ServerSettings) -> Text:
    if settings.home is None:
        return Text("Home: none, so games open where they're challenged. Set one with /admin home.")
    home = guild.get_channel(settings.home)
    if not isinstance(home, venues.Venue):
        return Text(
            "⚠️ Home: gone, so games open where they're challenged. Set another with /admin home."
        )
    if venues.fault_in(home):
        return Text("⚠️ Home: <#{channel}>, but I can't open games there.", channel=home.id)
    return Text(
        "Home: <#{channel}>, for games from channels that everyone can see.", channel=home.id
    )


async def _passing_the_home_by(
    request: Request, guild: discord.Guild, settings: ServerSettings
) -> Text | None:
    channel = request.interaction.channel
    here = (
        channel.parent_id if isinstance(channel, discord.Thread) else request.interaction.channel_id
    )
    has_home = venues.is_usable(guild.get_channel(settings.home or 0))
    if (
        has_home
        and here
        and not await venues.home_for(request.host.db, guild, Place(guild.id, here, here))
    ):
        return Text("Games from this channel stay here, since it is hidden from some.")
    return None


def _limits_of_channels(guild: discord.Guild, settings: ServerSettings) -> list[Text]:
    """What won't work in the listed channels, whatever my permissions, and what will."""
    listed = [guild.get_channel(each) for each in settings.channels]
    kinds = {type(each) for each in listed if each}
    limits = []
    if None in listed:
        limits.append(
            Text("⚠️ A listed channel is gone. Use /admin channels alone to clear the list.")
        )
    if venues.is_usable(guild.get_channel(settings.home or 0)):
        return limits
    if discord.ForumChannel in kinds:
        limits.append(
            Text(
                "I open posts in a forum only if it is the /admin home. In any other, open one "
                "yourself and use /challenge in it. Each holds one game at a time."
            )
        )
    if discord.VoiceChannel in kinds:
        limits.append(Text("A voice channel has no threads, so it holds one game at a time."))
    if kinds and discord.TextChannel not in kinds:
        limits.append(Text("⚠️ /tournament and /ladder need a text channel, or /admin home."))
    elif not settings.threads:
        limits.append(Text("/tournament and /ladder need /admin threads on, or /admin home."))
    elif kinds - {discord.TextChannel}:
        limits.append(Text("/tournament and /ladder work only in the text channels."))
    return limits


def _lacking(request: Request, settings: ServerSettings) -> list[Text]:
    """In the home, in this channel, and in those listed for games."""
    guild, here = request.interaction.guild, request.interaction.channel
    assert guild is not None and here is not None
    others = filter(None, map(guild.get_channel, settings.channels))
    rights = [(each, permissions.granted_in(each)) for each in others if each.id != here.id]
    lacks = (
        permissions.lack_in(channel, granted, permissions.needed_in(channel, settings.threads))
        for channel, granted in [(here, request.interaction.app_permissions), *rights]
    )
    home = guild.get_channel(settings.home or 0)
    in_home = [venues.fault_in(home, game) for game in GAMES if isinstance(home, venues.Venue)]
    return list({str(each): each for each in (*in_home, *lacks) if each}.values())
