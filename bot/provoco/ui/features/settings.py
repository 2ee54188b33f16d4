"""/settings."""

import discord

from provoco.core.players import Player
from provoco.host import players
from provoco.render.themes import THEMES
from provoco.ui.interactions.commands import command
from provoco.ui.interactions.request import Request
from provoco.ui.interactions.router import handles
from provoco.ui.messages import controls, wording
from provoco.ui.messages.screen import Screen
from provoco_engine.errors import Refusal

CHOICES: dict[str, dict[str | bool, str]] = {
    "theme": {name: f"Theme: {name.replace('-', ' ')}" for name in THEMES},
    "bottom": {
        "white": "Board: White at the bottom",
        "black": "Board: flipped, Black at the bottom",
        "mine": "Board: my side at the bottom",
    },
    "confirm_typed": {False: "Typed moves: play at once", True: "Typed moves: confirm first"},
    "text_board": {False: "Text board: off", True: "Text board: on, for screen readers"},
    "pings": {
        "thread": "Turn pings: in the game's thread",
        "dm": "Turn pings: by DM",
        "off": "Turn pings: off, apart from reminders",
    },
    "auto_vacation": {
        False: "Vacation: only when I start it",
        True: "Vacation: also just before a loss on time",
    },
    "takes_challenges": {
        True: "Direct challenges: welcome",
        False: "Direct challenges: none, please",
    },
}
"""Each field of `Settings`, with its values and their labels."""


@command("settings", "Choose how boards look, and how I reach you")
async def settings(request: Request) -> None:
    await request.show(_panel(request.player, "Pick one to change it."))


@handles(controls.SETTING)
async def change(request: Request, name: str) -> None:
    values = {str(value): value for value in CHOICES.get(name, {})}
    if request.values[0] not in values:
        raise Refusal("That choice is no longer offered. Open /settings again.")
    changes = {name: values[request.values[0]]}
    player = await players.change_settings(request.host, request.player, **changes)
    await request.show(_panel(player, "Saved."))


def _panel(player: Player, note: str) -> Screen:
    rows = []
    for name, labels in CHOICES.items():
        chosen = getattr(player.settings, name)
        options = [
            discord.SelectOption(label=label, value=str(value), default=value == chosen)
            for value, label in labels.items()
        ]
        rows.append([controls.SETTING.select(options, name)])
    text = wording.lines("### Your settings", note, "-# Public boards look the same for everyone.")
    return Screen(text, rows=rows)
