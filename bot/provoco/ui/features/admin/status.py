"""What /admin status says: the settings, and what would stop games."""

import discord

from provoco.core.clock_reader import read_control
from provoco.core.players import AUTO
from provoco.core.servers import MODERATORS_ONLY, ServerSettings
from provoco.store import daily_puzzles as stored_daily
from provoco.store import servers
from provoco.ui.delivery import permissions
from provoco.ui.interactions import options
from provoco.ui.interactions.request import Request
from provoco.ui.messages import markdown
from provoco.ui.messages.languages import LANGUAGES
from provoco.ui.messages.markdown import heading, lines, small
from provoco_engine.text import Text, Words
from provoco_engine.words import all_of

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
            Text("Threads: on") if settings.threads else Text("Threads: off"),
            Text("Channels for games: {channels}", channels=markdown.channels(settings.channels))
            if settings.channels
            else Text("Channels for games: all"),
            Text("Default clock: {clock}", clock=read_control(settings.clock).words),
            Text(
                "Language of public posts: {language}",
                language=LANGUAGE_CHOICES.get(settings.language, settings.language),
            ),
            Text("Tournaments may be created by: {organisers}", organisers=organisers),
            await _daily_puzzle(request, guild),
            *_limits_of_channels(guild, settings),
            *_lacking(request, settings)[:5] or [Text("I have every permission that I need.")],
            small(Text("AutoMod or Discord's limits may still stop a post. Try /admin selftest.")),
        )
    )


async def _daily_puzzle(request: Request, guild: discord.Guild) -> Text:
    schedule = await stored_daily.schedule(request.host.db, guild.id)
    if schedule is None:
        return Text("Daily puzzle: off. Turn it on with /admin puzzles.")
    if guild.get_channel(schedule.channel_id) is None:
        return Text("⚠️ Daily puzzle: paused, as its channel is gone. Pick one with /admin puzzles.")
    if schedule.paused:
        return Text(
            "⚠️ Daily puzzle: paused, as I couldn't post in <#{channel}>. I'll try again {when}, "
            "or you can restart it with /admin puzzles.",
            channel=schedule.channel_id,
            when=markdown.ago(schedule.due_at),
        )
    is_due = schedule.due_at <= request.host.now().wall
    return Text(
        "Daily puzzle: {game}, in <#{channel}> at {hour:02}:00 UTC. The next is due {when}.",
        game=options.GAME_CHOICES.get(schedule.game or "", Text("each game in turn")),
        channel=schedule.channel_id,
        hour=schedule.hour,
        when=Text("now") if is_due else markdown.ago(schedule.due_at),
    )


def _limits_of_channels(guild: discord.Guild, settings: ServerSettings) -> list[Text]:
    """What won't work in the listed channels, whatever my permissions, and what will."""
    listed = [guild.get_channel(each) for each in settings.channels]
    kinds = {type(each) for each in listed if each}
    limits = []
    if None in listed:
        limits.append(
            Text("⚠️ A listed channel is gone. Use /admin channels alone to clear the list.")
        )
    if discord.ForumChannel in kinds:
        limits.append(
            Text(
                "In a forum I open no posts. Open one yourself and use /challenge in it. "
                "Each post holds one game at a time."
            )
        )
    if discord.VoiceChannel in kinds:
        limits.append(Text("A voice channel has no threads, so it holds one game at a time."))
    if kinds and discord.TextChannel not in kinds:
        limits.append(Text("⚠️ /tournament needs a text channel. Add one with /admin channels."))
    elif not settings.threads:
        limits.append(Text("/tournament needs threads. Turn them on with /admin threads."))
    elif kinds - {discord.TextChannel}:
        limits.append(Text("/tournament works only in the text channels."))
    return limits


def _lacking(request: Request, settings: ServerSettings) -> list[Text]:
    """In this channel, and in those listed for games."""
    guild, here = request.interaction.guild, request.interaction.channel
    assert guild is not None and here is not None
    others = filter(None, map(guild.get_channel, settings.channels))
    rights = [(each, permissions.granted_in(each)) for each in others if each.id != here.id]
    lacks = (
        lack_in(channel.id, granted, permissions.needed_in(channel, settings.threads))
        for channel, granted in [(here, request.interaction.app_permissions), *rights]
    )
    return list(filter(None, lacks))


def lack_in(
    channel_id: int, granted: discord.Permissions, needed: discord.Permissions
) -> Text | None:
    if not (lacking := permissions.missing(granted, needed)):
        return None
    return Text(
        "⚠️ In <#{channel}> I lack {permissions}. Add that to my role.",
        channel=channel_id,
        permissions=all_of(lacking),
    )
