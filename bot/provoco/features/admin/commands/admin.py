"""/admin. A server can override who sees these commands, so each checks for itself."""

from collections.abc import Callable
from dataclasses import replace
from typing import Annotated, NamedTuple

import discord

from provoco.base.actions.servers import configure
from provoco.base.rules.servers import MODERATORS_ONLY, ServerSettings
from provoco.base.store import servers
from provoco.chat.delivery import venues
from provoco.chat.requests import actors, members
from provoco.chat.requests.actors import managed_server
from provoco.chat.requests.commands import Option, command
from provoco.chat.requests.rate_limiter import Allowance
from provoco.chat.requests.request import Request
from provoco.chat.requests.router import handles
from provoco.chat.screens import markdown
from provoco.chat.screens.common import question
from provoco.features.admin import controls, rules
from provoco.features.admin.actions import Ruling, require_able, rule
from provoco.features.admin.commands import selftest
from provoco.match.panels import access, options, server_status
from provoco.match.posts import lost_homes
from provoco.match.rules.clock_reader import read_control
from provoco.match.rules.match import Match
from provoco.match.rules.state import Ending, Hold
from provoco.match.screens import wording
from provoco.match.store import matches
from provoco.match.store.matches import NoSuchGame
from provoco_engine.errors import Refusal
from provoco_engine.text import Text, Words

SELFTESTS = Allowance(5)


class Verdict(NamedTuple):
    ruling: Ruling
    question: Callable[[Words], Text]
    button: Text


VERDICTS = {
    "end": Verdict(
        rules.end,
        lambda game: Text("End {game}? It closes with no result.", game=game),
        Text("End game"),
    ),
    "annul": Verdict(
        rules.annul,
        lambda game: Text(
            "Annul {game}? It loses its result, and any rating change is taken back.", game=game
        ),
        Text("Annul game"),
    ),
}


@command("admin status", Text("Show the settings, and any permission that I lack"))
async def show_status(request: Request) -> None:
    await server_status.show(request, await managed_server(request))


@command("admin selftest", Text("Try all that games need in this channel, and say what to mend"))
async def run_selftest(request: Request) -> None:
    guild_id = await managed_server(request)
    if_busy = Text("A self-test is already running on this server. Try again in a minute.")
    with request.services.limiter.spend(SELFTESTS, guild_id, if_busy):
        await selftest.run(request, await servers.settings(request.host.db, guild_id))


@command("admin threads", Text("Give each game its own thread, or play in the channel itself"))
async def threads(
    request: Request, on: Annotated[bool, Option(Text("Whether new games get threads"))]
) -> None:
    await _change(request, lambda settings: replace(settings, threads=on))


@command("admin home", Text("Choose the forum or channel in which games open"))
async def home(
    request: Request,
    channel: Annotated[
        discord.TextChannel | discord.ForumChannel | None,
        Option(Text("Leave this out to have games open where they were challenged")),
    ] = None,
) -> None:
    await managed_server(request)
    if channel and (fault := venues.fault_in(channel)):
        raise Refusal(fault)
    await _change(request, lambda settings: replace(settings, home=channel.id if channel else None))
    host, guild = request.host, request.services.api.guild(members.server_id(request))
    held = await matches.held_on_server(host.db, guild.id, Hold.NO_CHANNEL)
    for match in await matches.with_ids(host.db, held):
        await lost_homes.rehome(host, guild, match)


@command("admin channels", Text("Choose which channels may host games"))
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


@command("admin clock", Text("Set the clock for challenges that name none"))
async def default_clock(request: Request, clock: Annotated[str, options.CLOCK]) -> None:
    await managed_server(request)
    read_control(clock)
    await _change(request, lambda settings: replace(settings, clock=clock))


@command("admin language", Text("Choose the language of my public posts"))
async def public_language(
    request: Request,
    language: Annotated[
        str,
        Option(Text("Private answers follow each player's own"), server_status.LANGUAGE_CHOICES),
    ],
) -> None:
    await _change(request, lambda settings: replace(settings, language=language))


@command("admin tournaments", Text("Choose who may start tournaments, ladders and /crowd"))
async def organisers(
    request: Request,
    role: Annotated[
        discord.Role | None,
        Option(Text("Pick @everyone for anyone. Leave it out for moderators only")),
    ] = None,
) -> None:
    role_id = MODERATORS_ONLY if role is None else None if role.is_default() else role.id
    await _change(request, lambda settings: replace(settings, organisers=role_id))


@command("admin end", Text("Close a game or a challenge with no result"))
async def end(request: Request, number: options.GameNumber = None) -> None:
    await _ask(request, number, "end")


@command("admin annul", Text("Void a game, and take back its rating change"))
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
    await require_able(request.host.db, await actors.actor(request), match)
    verdict.ruling(match, request.player, request.now)
    asked = markdown.sentences(
        verdict.question(_named(request, match)), Text("I'll announce that you did it.")
    )
    button = controls.RULING.labelled(verdict.button).button(match.id, name)
    await request.show(question(asked, button))


async def _managed_game(request: Request, number: int | None, name: str) -> Match:
    guild_id, db = await managed_server(request), request.host.db
    if number is None:
        match = await matches.latest_in(db, request.interaction.channel_id or 0)
        if match is None:
            raise Refusal(Text("There's no game in this channel. Give the game's number."))
    else:
        match = await matches.get(db, number)
    request.interaction.extras["game"] = match.id  # for the log
    if name == "annul":
        unseen_too = rules.reached_the_leaderboard(match)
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
    guild_id = await managed_server(request)
    await configure(request.host, guild_id, change)
    await server_status.show(request, guild_id)
