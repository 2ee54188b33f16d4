"""/admin. A server can override who sees these commands, so each checks for itself."""

from collections.abc import Callable
from dataclasses import replace
from typing import Annotated, NamedTuple

import discord
from discord import app_commands

from provoco.core import moderation
from provoco.core.clock_reader import read_control
from provoco.core.match import Ending, Hold, Match
from provoco.core.powers import Power
from provoco.core.servers import MODERATORS_ONLY, ServerSettings
from provoco.host import daily_puzzles
from provoco.host.servers import Ruling, configure, rule
from provoco.store import matches, servers, tournaments
from provoco.store.matches import NoSuchGame
from provoco.ui.delivery import lost_homes, permissions, venues
from provoco.ui.features.admin import selftest, status
from provoco.ui.interactions import access, actors, options
from provoco.ui.interactions.commands import Option, command, translatable
from provoco.ui.interactions.request import Request
from provoco.ui.interactions.router import handles
from provoco.ui.messages import controls, markdown, wording
from provoco.ui.messages.screen import Screen
from provoco_engine.errors import Refusal
from provoco_engine.text import Text, Words

admin = app_commands.Group(
    name="admin",
    description=translatable(Text("Manage Provoco on this server")),
    guild_only=True,
    allowed_contexts=app_commands.AppCommandContext(guild=True),
    allowed_installs=app_commands.AppInstallationType(guild=True, user=False),
    default_permissions=discord.Permissions(manage_guild=True),
)


class Verdict(NamedTuple):
    ruling: Ruling
    question: Callable[[Words], Text]
    button: Text


VERDICTS = {
    "end": Verdict(
        moderation.end,
        lambda game: Text("End {game}? It closes with no result.", game=game),
        Text("End game"),
    ),
    "annul": Verdict(
        moderation.annul,
        lambda game: Text(
            "Annul {game}? It loses its result, and any rating change is taken back.", game=game
        ),
        Text("Annul game"),
    ),
}


@command("status", Text("Show the settings, and any permission that I lack"), admin)
async def show_status(request: Request) -> None:
    await status.show(request, await _managed_server(request))


@command("selftest", Text("Try all that games need in this channel, and say what to mend"), admin)
async def run_selftest(request: Request) -> None:
    guild_id = await _managed_server(request)
    if_busy = Text("A self-test is already running on this server. Try again in a minute.")
    with request.services.selftests.spend(guild_id, if_busy):
        await selftest.run(request, await servers.settings(request.host.db, guild_id))


@command("threads", Text("Give each game its own thread, or play in the channel itself"), admin)
async def threads(
    request: Request, on: Annotated[bool, Option(Text("Whether new games get threads"))]
) -> None:
    await _change(request, lambda settings: replace(settings, threads=on))


@command("home", Text("Choose the forum or channel in which games open"), admin)
async def home(
    request: Request,
    channel: Annotated[
        discord.TextChannel | discord.ForumChannel | None,
        Option(Text("Leave this out to have games open where they were challenged")),
    ] = None,
) -> None:
    await _managed_server(request)
    if channel and (fault := venues.fault_in(channel)):
        raise Refusal(fault)
    await _change(request, lambda settings: replace(settings, home=channel.id if channel else None))
    host, guild = request.host, request.services.api.guild(access.server_id(request))
    held = await matches.held_on_server(host.db, guild.id, Hold.NO_CHANNEL)
    for match in await matches.with_ids(host.db, held):
        await lost_homes.carry_on(host, guild, match)


@command("channels", Text("Choose which channels may host games"), admin)
async def channels(
    request: Request,
    channel: Annotated[
        discord.TextChannel | discord.ForumChannel | discord.VoiceChannel | None,
        Option(Text("Leave this out to allow every channel")),
    ] = None,
    allow: Annotated[bool, Option(Text("Whether to add it or remove it (add)"))] = True,
) -> None:
    await _change(
        request,
        lambda settings: (
            settings.allowing(channel.id, allow) if channel else replace(settings, channels=())
        ),
    )


@command("clock", Text("Set the clock for challenges that name none"), admin)
async def default_clock(request: Request, clock: Annotated[str, options.CLOCK]) -> None:
    await _managed_server(request)
    read_control(clock)
    await _change(request, lambda settings: replace(settings, clock=clock))


@command("language", Text("Choose the language of my public posts"), admin)
async def public_language(
    request: Request,
    language: Annotated[
        str, Option(Text("Private answers follow each player's own"), status.LANGUAGE_CHOICES)
    ],
) -> None:
    await _change(request, lambda settings: replace(settings, language=language))


@command("tournaments", Text("Choose who may start tournaments, ladders and /crowd"), admin)
async def organisers(
    request: Request,
    role: Annotated[
        discord.Role | None,
        Option(Text("Pick @everyone for anyone. Leave it out for moderators only")),
    ] = None,
) -> None:
    role_id = MODERATORS_ONLY if role is None else None if role.is_default() else role.id
    await _change(request, lambda settings: replace(settings, organisers=role_id))


@command("puzzles", Text("Post a puzzle every day, or stop doing so"), admin)
async def puzzles(
    request: Request,
    channel: Annotated[
        discord.TextChannel | discord.ForumChannel | None,
        Option(Text("Where to post it. Leave this out to turn it off")),
    ] = None,
    game: Annotated[
        str | None, Option(Text("Which game. Leave it out for each in turn"), options.GAME_CHOICES)
    ] = None,
    hour: Annotated[
        int | None,
        Option(
            Text("When to post it, in UTC. Leave it out to start now, or to keep the hour"),
            {hour: Text("{hour:02}:00 UTC", hour=hour) for hour in range(24)},
        ),
    ] = None,
) -> None:
    guild_id = await _managed_server(request)
    if channel:
        if isinstance(channel, discord.ForumChannel):
            fault = venues.fault_in(channel, game="")
        else:
            needed = permissions.needed_to_post(in_thread=False)
            fault = permissions.lack_in(channel, permissions.granted_in(channel), needed)
        if fault:
            raise Refusal(fault)
        await daily_puzzles.turn_on(request.host, guild_id, channel.id, game, hour)
    elif game or hour is not None:
        raise Refusal(Text("Name the channel as well. To turn the daily puzzle off, name nothing."))
    else:
        await daily_puzzles.turn_off(request.host, guild_id)
    await status.show(request, guild_id)


@command("end", Text("Close a game or a challenge with no result"), admin)
async def end(request: Request, number: options.GameNumber = None) -> None:
    await _ask(request, number, "end")


@command("annul", Text("Void a game, and take back its rating change"), admin)
async def annul(request: Request, number: options.GameNumber = None) -> None:
    await _ask(request, number, "annul")


@handles(controls.RULING)
async def confirm(request: Request, match_id: int, name: str) -> None:
    await _managed_game(request, match_id, name)
    match = await rule(request.host, match_id, await actors.actor(request), VERDICTS[name].ruling)
    await request.show(
        Text("Done. I'll say in {game} that you did it.", game=_named(request, match))
    )


async def _ask(request: Request, number: int | None, name: str) -> None:
    match, verdict = await _managed_game(request, number, name), VERDICTS[name]
    # So that a refusal comes before the question.
    tournament = await tournaments.of_match(request.host.db, match)
    moderation.require_able_to_rule(await actors.actor(request), match, tournament)
    verdict.ruling(match, request.player, request.now)
    question = markdown.sentences(
        verdict.question(_named(request, match)), Text("I'll announce that you did it.")
    )
    button = controls.RULING.labelled(verdict.button).button(match.id, name)
    await request.show(Screen(question, rows=[[button]]))


async def _managed_server(request: Request) -> int:
    await actors.require(request, Power.CONFIGURE)
    return access.server_id(request)


async def _managed_game(request: Request, number: int | None, name: str) -> Match:
    guild_id, db = await _managed_server(request), request.host.db
    if number is None:
        match = await matches.latest_in(db, request.interaction.channel_id or 0)
        if match is None:
            raise Refusal(Text("There's no game in this channel. Give the game's number."))
    else:
        match = await matches.get(db, number)
    request.interaction.extras["game"] = match.id  # for the log
    if name == "annul":
        unseen_too = moderation.reached_the_leaderboard(match)
    else:
        unseen_too = match.result is None or match.result.ending is Ending.MODERATOR
    here = match.place is not None and match.place.guild_id == guild_id
    if not (here and (unseen_too or access.may_watch(request, match))):
        raise NoSuchGame(match.id)
    return match


def _named(request: Request, match: Match) -> Words:
    """Of a game that they can't see, a moderator learns nothing but the number that they gave."""
    if access.may_watch(request, match):
        return wording.link(match)
    return Text("game #{number}", number=match.id)


async def _change(request: Request, change: Callable[[ServerSettings], ServerSettings]) -> None:
    await configure(request.host, await _managed_server(request), change)
    await status.show(request, await _managed_server(request))
