"""Buttons and selects that keep all their state in their ids, and so outlive a restart."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any, Generic, TypeVar, TypeVarTuple

import discord
from discord import ui

Arguments = TypeVarTuple("Arguments")
Next = TypeVar("Next")

MAX_ID_LENGTH = 100


@dataclass(frozen=True)
class Action(Generic[*Arguments]):
    """A kind of control. Its id is its name and its arguments, joined by colons."""

    name: str
    label: str = ""
    style: discord.ButtonStyle = discord.ButtonStyle.secondary
    disabled: bool = False
    parameters: tuple[tuple[str, Callable[[str], object]], ...] = ()
    """What each argument is called, and how it is read from an id."""

    def taking(self, name: str, read: Callable[[str], Next]) -> "Action[*Arguments, Next]":
        parameters = (*self.parameters, (name, read))
        return Action(self.name, self.label, self.style, self.disabled, parameters)

    def labelled(self, label: str, disabled: bool = False) -> "Action[*Arguments]":
        return replace(self, label=label, disabled=disabled)

    def id(self, *arguments: *Arguments) -> str:
        parts: tuple[object, ...] = (self.name, *arguments)
        custom_id = ":".join(map(str, parts))
        assert len(custom_id) <= MAX_ID_LENGTH, custom_id
        return custom_id

    def read(self, texts: Sequence[str]) -> list[object]:
        """The arguments in an id. Raises `ValueError` if they don't fit."""
        return [read(text) for (_, read), text in zip(self.parameters, texts, strict=True)]

    def button(self, *arguments: *Arguments) -> ui.Button[Any]:
        custom_id = self.id(*arguments)
        return ui.Button(
            label=self.label, style=self.style, disabled=self.disabled, custom_id=custom_id
        )

    def select(
        self, options: Iterable[discord.SelectOption], *arguments: *Arguments
    ) -> ui.Select[Any]:
        custom_id = self.id(*arguments)
        return ui.Select(placeholder=self.label, options=list(options), custom_id=custom_id)
