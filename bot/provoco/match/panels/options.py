"""Options that several commands share, and their autocompletion."""

import random
from collections.abc import Callable
from itertools import islice
from typing import Annotated

import discord
from discord.app_commands import Choice

from provoco.chat.requests import members
from provoco.chat.requests.commands import Completer, Option
from provoco.chat.requests.request import Request
from provoco.chat.screens.limits import MAX_LABEL_LENGTH
from provoco.match.rules.clock_reader import read_control, write_control
from provoco.match.rules.clocks import PRESETS, TimeControl
from provoco.match.rules.match import Match
from provoco.match.rules.practice import LEVEL_NAMES
from provoco.match.screens import wording
from provoco.match.store import archive, matches
from provoco_engine import Side
from provoco_engine.errors import Refusal
from provoco_engine.games import GAMES
from provoco_engine.notation import unformatted
from provoco_engine.text import Pattern, Text

MAX_CHOICES = 25
GAME_CHOICES = {name: name.capitalize() for name in GAMES}
LEVEL_CHOICES = {
    level: Pattern("{level}: {name}", level=level, name=name) for level, name in LEVEL_NAMES.items()
}
RANDOM = "random"


def colour(unnamed: Text) -> Option:
    sides = {side.value: side.noun for side in Side}
    return Option(Text("Your colour. White moves first"), sides | {RANDOM: unnamed})


def side_for(colour: str) -> Side:
    return random.choice(list(Side)) if colour == RANDOM else Side(colour)


def clock_completer(suits: Callable[[TimeControl], bool] = lambda _: True) -> Completer:
    async def complete(interaction: discord.Interaction, typed: str) -> list[Choice[str]]:
        return _clock_choices(interaction, typed, suits)

    return complete


def _clock_choices(
    interaction: discord.Interaction, typed: str, suits: Callable[[TimeControl], bool]
) -> list[Choice[str]]:
    names = [name for name in PRESETS if name.startswith(unformatted(typed))]
    try:
        controls = [read_control(name) for name in names or [typed]]
    except Refusal:
        controls = list(PRESETS.values())
    catalog = Request(interaction).catalog
    offered = {write_control(control): control for control in controls if suits(control)}
    return [
        Choice(name=f"{value}: {control.words.say(catalog)}"[:MAX_LABEL_LENGTH], value=value)
        for value, control in offered.items()
    ]


async def complete_number(interaction: discord.Interaction, typed: str) -> list[Choice[int]]:
    """The player's own games, those waiting for them first, and any other by its number."""
    request = Request(interaction)
    catalog = request.catalog
    db, player = request.host.db, request.player
    games = await matches.by_urgency(db, player)
    games += await matches.latest_endings(db, player, MAX_CHOICES)
    wanted = str(typed).strip().removeprefix("#").lower()
    games = [match for match in games if wanted in wording.label(match).say(catalog).lower()]
    if wanted.isdecimal():
        games += await _numbered_like(request, wanted)
        games.sort(key=lambda match: str(match.id) != wanted)
    names = {match.id: wording.label(match).say(catalog)[:MAX_LABEL_LENGTH] for match in games}
    return [Choice(name=name, value=number) for number, name in names.items()][:MAX_CHOICES]


async def _numbered_like(request: Request, digits: str) -> list[Match]:
    db, guild_id = request.host.db, request.interaction.guild_id
    visible = (
        number
        for number, place in await archive.numbered_like(db, digits, request.player.id, guild_id)
        if place is None or members.can_view(request, place)
    )
    return await matches.with_ids(db, list(islice(visible, MAX_CHOICES)))


GAME_TO_PLAY = Option(Text("Which game to play"), GAME_CHOICES)
CLOCK = Option(
    Text("live, fast, daily, relaxed, slow, none, or your own, like 10+5, 2d+12h or 3 days a move"),
    complete=clock_completer(),
)

GameNumber = Annotated[
    int | None,
    Option(
        Text("The game's number. Leave it out for the game in this channel"),
        complete=complete_number,
    ),
]

Commentary = Annotated[
    bool | None, Option(Text("Whether boards point out threats and what each move did (yes)"))
]
