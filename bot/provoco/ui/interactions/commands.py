"""Slash commands that take a `Request`, as the handlers of controls do."""

import functools
from collections.abc import Awaitable, Callable
from typing import Any

import discord
from discord import app_commands

from provoco.ui.interactions.request import serve

Handler = Callable[..., Awaitable[None]]
Command = app_commands.Command[Any, ..., None]


def command(
    name: str, description: str, group: app_commands.Group | None = None
) -> Callable[[Handler], Command]:
    """Goes above discord.py's own decorators, which describe the options."""

    def decorate(handle: Handler) -> Command:
        @functools.wraps(handle)
        async def callback(interaction: discord.Interaction, **options: object) -> None:
            await serve(interaction, functools.partial(handle, **options))

        register = group.command if group else app_commands.command
        return register(name=name, description=description)(callback)

    return decorate
