"""Options that several commands share, and their autocompletion."""

import random
from typing import Any, TypeVar

import discord
from discord import app_commands
from discord.app_commands import Choice

from provoco.core.clocks import PRESETS, read_control
from provoco.core.match import Status
from provoco.store import matches
from provoco.ui.interactions.request import identify
from provoco.ui.messages import wording
from provoco_engine import Position, Side, start
from provoco_engine.errors import Refusal
from provoco_engine.games import GAMES

Callback = TypeVar("Callback")

MAX_CHOICES = 25
GAME_CHOICES = [Choice(name=name.capitalize(), value=name) for name in GAMES]
COLOUR_CHOICES = [
    Choice(name=name.capitalize(), value=name) for name in (*map(str, Side), "random")
]


def choices_for(option_name: str) -> list[Choice[Any]]:
    """Every value that some game allows for one of its options."""
    options = [each for game in GAMES.values() for each in game.options if each.name == option_name]
    values: dict[Any, None] = dict.fromkeys(value for option in options for value in option.values)
    return [Choice(name=str(value), value=value) for value in values]


def game_number(command: Callback) -> Callback:
    """Describes and autocompletes a command's `number` option."""
    help_text = "The game's number. Leave it out for the game in this channel"
    described = app_commands.describe(number=help_text)(command)
    return app_commands.autocomplete(number=complete_number)(described)


def game_setup(command: Callback) -> Callback:
    """Describes and lists the options that choose a game."""
    described = app_commands.describe(
        game="Which game to play",
        size="Unmergo: points along each side (5)",
        relocation="Unmergo: whether you must relocate a piece after placing (optional)",
    )(command)
    return app_commands.choices(
        game=GAME_CHOICES,
        size=choices_for("size"),
        relocation=choices_for("relocation"),
    )(described)


def own_colour(command: Callback) -> Callback:
    described = app_commands.describe(colour="Your colour. White moves first")(command)
    return app_commands.choices(colour=COLOUR_CHOICES)(described)


def side_for(colour: str) -> Side:
    return random.choice(list(Side)) if colour == "random" else Side(colour)


def opening(game: str, **options: int | str | None) -> Position:
    return start(game, **{name: value for name, value in options.items() if value is not None})


async def complete_clock(_: discord.Interaction, typed: str) -> list[Choice[str]]:
    names = [name for name in PRESETS if name.startswith(typed.lower().strip())]
    try:
        labels = {name: f"{name}: {read_control(name)}" for name in names or [typed]}
    except Refusal:
        labels = {name: f"{name}: {control}" for name, control in PRESETS.items()}
    return [Choice(name=label[:100], value=name) for name, label in labels.items()]


async def complete_number(interaction: discord.Interaction, typed: str) -> list[Choice[int]]:
    """The player's own games, those waiting for them first."""
    request = await identify(interaction)
    db, player = request.host.db, request.player
    games = await matches.of_player(db, player, Status.PLAYING)
    games.sort(key=lambda match: not match.waits_for(player))
    games += await matches.of_player(db, player, Status.OVER, limit=MAX_CHOICES)
    choices = [Choice(name=wording.label(match), value=match.id) for match in games]
    return [each for each in choices if str(typed).lower() in each.name.lower()][:MAX_CHOICES]
