"""Slash commands that take a `Request`, as the handlers of controls do.

@command("rules", Text("Learn a game"))
async def rules(request: Request, game: Annotated[str, Option(Text("Which game"))]) -> None:
"""

import inspect
from collections.abc import Awaitable, Callable, Coroutine, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, NewType, get_args

import discord
from discord import app_commands
from discord.app_commands import Choice, locale_str

from provoco.chat.requests.request import serve
from provoco_engine.games import GAMES
from provoco_engine.text import Joined, Text, Words

Handler = Callable[..., Awaitable[None]]
Command = app_commands.Command[Any, ..., None]
Completer = Callable[[discord.Interaction, str], Coroutine[Any, Any, list[Choice[Any]]]]
ADMIN = "admin"

GameOptions = NewType("GameOptions", dict[str, int | str])
"""A parameter of this type stands for every option of every game, and gets those that are set."""


@dataclass(frozen=True, eq=False)
class Option:
    about: Text
    choices: Mapping[Any, Words] | None = None
    """Each value, with what it is called."""
    complete: Completer | None = None


def command(name: str, about: Text, server_only: bool = False) -> Callable[[Handler], Command]:
    """A name such as `admin status` makes it a subcommand of /admin."""
    group, _, name = name.rpartition(" ")
    assert group in ("", ADMIN)

    def decorate(handle: Handler) -> Command:
        request, *parameters = inspect.signature(handle).parameters.values()
        options = dict(pair for parameter in parameters for pair in _options_for(parameter))
        gathered = next((each.name for each in parameters if each.annotation is GameOptions), None)

        async def callback(interaction: discord.Interaction, **values: object) -> None:
            if gathered:
                chosen = {each.name: values.pop(each.name) for each, _ in _game_options()}
                values[gathered] = {key: each for key, each in chosen.items() if each is not None}
            await serve(interaction, partial(handle, **values))

        # discord.py reads a command's options from its callback's signature.
        callback.__signature__ = inspect.Signature([request, *options])  # type: ignore[attr-defined]
        for parameter, option in options.items():
            _declare(callback, parameter.name, option)
        if server_only:
            app_commands.guild_only(callback)
        else:
            app_commands.allowed_contexts(guilds=True, dms=True, private_channels=False)(callback)
        # Installed on a person's account, the bot could post no boards and keep no clocks.
        app_commands.allowed_installs(guilds=True, users=False)(callback)
        extras = {"group": group}
        return app_commands.command(name=name, description=translatable(about), extras=extras)(
            callback
        )

    return decorate


def grouped(commands: Sequence[Command]) -> list[Command | app_commands.Group]:
    """The commands for Discord, with /admin's in a group. Each checks permissions itself too."""
    admin = app_commands.Group(
        name=ADMIN,
        description=translatable(Text("Manage Provoco on this server")),
        guild_only=True,
        allowed_contexts=app_commands.AppCommandContext(guild=True),
        allowed_installs=app_commands.AppInstallationType(guild=True, user=False),
        default_permissions=discord.Permissions(manage_guild=True),
    )
    for each in commands:
        if each.extras["group"]:
            admin.add_command(each)
    return [*(each for each in commands if not each.extras["group"]), admin]


def translatable(words: Words) -> locale_str:
    """For the parts of a command that Discord itself shows in each reader's language."""
    return locale_str(str(words), words=words)


def _declare(callback: Handler, name: str, option: Option) -> None:
    app_commands.describe(**{name: translatable(option.about)})(callback)
    if option.choices:
        choices = [
            Choice(name=translatable(label), value=value) for value, label in option.choices.items()
        ]
        app_commands.choices(**{name: choices})(callback)
    if option.complete:
        app_commands.autocomplete(**{name: option.complete})(callback)


def _options_for(parameter: inspect.Parameter) -> Iterator[tuple[inspect.Parameter, Option]]:
    if parameter.annotation is GameOptions:
        yield from _game_options()
    else:
        kind, option = get_args(parameter.annotation)
        yield parameter.replace(annotation=kind, kind=parameter.KEYWORD_ONLY), option


def _game_options() -> Iterator[tuple[inspect.Parameter, Option]]:
    """Games that have an option of the same name share it."""
    offered = [(game, option) for game in GAMES.values() for option in game.options]
    for name in dict.fromkeys(option.name for _, option in offered):
        alike = [
            (game.name.capitalize(), option) for game, option in offered if option.name == name
        ]
        about = Joined(
            " · ",
            (
                Text(
                    "{game}: {about} ({default})",
                    game=game,
                    about=option.about,
                    default=option.values[option.default],
                )
                for game, option in alike
            ),
        )
        choices = {value: label for _, option in alike for value, label in option.values.items()}
        kind = type(next(iter(choices)))
        parameter = inspect.Parameter(
            name, inspect.Parameter.KEYWORD_ONLY, default=None, annotation=kind
        )
        yield parameter, Option(about, choices)
