"""/admin. A server can override who sees these commands, so each checks for itself."""

from collections.abc import Callable
from dataclasses import replace

import discord
from discord import app_commands

from provoco.core import moderation
from provoco.core.clocks import read_control
from provoco.core.match import Match
from provoco.core.servers import MODERATORS_ONLY, ServerSettings
from provoco.host.servers import Ruling, configure, rule
from provoco.store import servers
from provoco.store.matches import NoSuchGame
from provoco.ui.delivery import permissions
from provoco.ui.interactions import access, options
from provoco.ui.interactions.commands import command
from provoco.ui.interactions.request import Request
from provoco.ui.interactions.router import handles
from provoco.ui.messages import controls, wording
from provoco.ui.messages.screen import Screen
from provoco_engine.errors import Refusal
from provoco_engine.words import listed

admin = app_commands.Group(
    name="admin",
    description="Manage Provoco on this server",
    guild_only=True,
    default_permissions=discord.Permissions(manage_guild=True),
)
RULINGS: dict[str, tuple[Ruling, str]] = {
    "end": (moderation.end, "It closes with no result."),
    "annul": (moderation.annul, "It loses its result, and any rating change is taken back."),
}


@command("status", "Show the settings, and any permission that I lack", admin)
async def status(request: Request) -> None:
    await _show_status(request)


async def _show_status(request: Request) -> None:
    settings = await servers.settings(request.host.db, _managed_server(request))
    organisers = f"<@&{settings.organisers}> and moderators" if settings.organisers else "anyone"
    if settings.organisers == MODERATORS_ONLY:
        organisers = "moderators"
    await request.show(
        wording.lines(
            "### Provoco on this server",
            f"Threads: {'on' if settings.threads else 'off'}",
            f"Channels for games: {wording.channels(settings.channels) or 'all'}",
            f"Default clock: {read_control(settings.clock)}",
            f"Tournaments may be created by: {organisers}",
            *_lacking(request, settings)[:5] or ["I have every permission that I need."],
        )
    )


@command("threads", "Give each game its own thread, or play in the channel itself", admin)
@app_commands.describe(on="Whether new games get threads")
async def threads(request: Request, on: bool) -> None:
    await _change(request, lambda settings: replace(settings, threads=on))


@command("channels", "Choose which channels may host games", admin)
@app_commands.describe(
    channel="Leave this out to allow every channel", allow="Whether to add it or remove it (add)"
)
async def channels(
    request: Request,
    channel: discord.TextChannel | discord.ForumChannel | discord.VoiceChannel | None = None,
    allow: bool = True,
) -> None:
    await _change(
        request,
        lambda settings: (
            settings.allowing(channel.id, allow) if channel else replace(settings, channels=())
        ),
    )


@command("clock", "Set the clock for challenges that name none", admin)
@app_commands.describe(clock="live, fast, daily, slow or none, or your own, like 2d+12h")
@app_commands.autocomplete(clock=options.complete_clock)
async def default_clock(request: Request, clock: str) -> None:
    _managed_server(request)
    read_control(clock)
    await _change(request, lambda settings: replace(settings, clock=clock))


@command("tournaments", "Choose who may create tournaments", admin)
@app_commands.describe(role="Pick @everyone for anyone. Leave it out for moderators only")
async def organisers(request: Request, role: discord.Role | None = None) -> None:
    role_id = MODERATORS_ONLY if role is None else None if role.is_default() else role.id
    await _change(request, lambda settings: replace(settings, organisers=role_id))


@command("end", "Close a game or a challenge with no result", admin)
@options.game_number
async def end(request: Request, number: int | None = None) -> None:
    await _ask(request, number, "end")


@command("annul", "Void a game, and take back its rating change", admin)
@options.game_number
async def annul(request: Request, number: int | None = None) -> None:
    await _ask(request, number, "annul")


@handles(controls.RULING)
async def confirm(request: Request, match_id: int, name: str) -> None:
    await _managed_game(request, match_id)
    match = await rule(request.host, match_id, request.player, RULINGS[name][0])
    await request.show(f"Done. {wording.link(match)} will show that you did it.")


async def _ask(request: Request, number: int | None, name: str) -> None:
    match, (ruling, effect) = await _managed_game(request, number), RULINGS[name]
    ruling(match, request.player, request.now)  # so that a refusal comes before the question
    question = f"{name.capitalize()} {wording.link(match)}? {effect} I'll announce that you did it."
    button = controls.RULING.labelled(f"{name.capitalize()} game").button(match.id, name)
    await request.show(Screen(question, rows=[[button]]))


def _managed_server(request: Request) -> int:
    if not access.manages_server(request):
        raise Refusal("That needs the Manage Server permission. Ask a moderator.")
    return access.server_id(request)


async def _managed_game(request: Request, number: int | None) -> Match:
    guild_id, match = _managed_server(request), await access.find(request, number)
    if match.place is None or match.place.guild_id != guild_id:
        raise NoSuchGame(match.id)
    return match


async def _change(request: Request, change: Callable[[ServerSettings], ServerSettings]) -> None:
    await configure(request.host, _managed_server(request), change)
    await _show_status(request)


def _lacking(request: Request, settings: ServerSettings) -> list[str]:
    """In this channel, and in those listed for games."""
    guild, here = request.interaction.guild, request.interaction.channel_id
    assert guild is not None
    others = filter(None, map(guild.get_channel, settings.channels))
    rights = {here: request.interaction.app_permissions} | {
        each.id: each.permissions_for(guild.me) for each in others
    }
    needed = permissions.WANTED if settings.threads else permissions.needed_to_post(in_thread=False)
    return [
        f"⚠️ In <#{channel_id}> I lack {listed(lacking)}. Add that to my role."
        for channel_id, granted in rights.items()
        if (lacking := permissions.missing(granted, needed))
    ]
