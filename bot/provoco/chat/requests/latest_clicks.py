"""Keeps the answers to clicks on one panel in order."""

import asyncio
from collections import OrderedDict
from weakref import WeakValueDictionary

import discord


class LatestClicks:
    """The newest click on each private panel, by the interaction that made the panel."""

    REMEMBERED = 5000

    def __init__(self) -> None:
        self._latest: OrderedDict[int, int] = OrderedDict()
        self._turns: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    def note(self, interaction: discord.Interaction) -> None:
        self._latest[_panel_of(interaction)] = interaction.id
        if len(self._latest) > self.REMEMBERED:
            self._latest.popitem(last=False)

    def turn(self, interaction: discord.Interaction) -> asyncio.Lock:
        """The lock for editing a panel, so that a slow upload can't overwrite a later answer."""
        return self._turns.setdefault(_panel_of(interaction), asyncio.Lock())

    def is_outdated(self, interaction: discord.Interaction) -> bool:
        return self._latest.get(_panel_of(interaction), interaction.id) != interaction.id


def _panel_of(interaction: discord.Interaction) -> int:
    message = interaction.message
    origin = message.interaction_metadata if message and message.flags.ephemeral else None
    return origin.id if origin else interaction.id
