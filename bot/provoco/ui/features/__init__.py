"""Slash commands and the handlers of controls, a file for each feature."""

import importlib
import pkgutil
from typing import Any

from discord.app_commands import Command, Group


def load() -> list[Command[Any, ..., Any] | Group]:
    """Import every feature, which registers its handlers, and give its top-level commands."""
    return [
        value
        for module in pkgutil.iter_modules(__path__, f"{__name__}.")
        for value in vars(importlib.import_module(module.name)).values()
        if isinstance(value, Command | Group) and value.parent is None
    ]
