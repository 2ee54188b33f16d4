"""Buttons and selects that keep all their state in their ids, and so outlive a restart."""

import inspect
import re
from collections.abc import Awaitable, Callable, Iterable
from dataclasses import dataclass, replace
from typing import Any, Concatenate, Generic, ParamSpec

import discord
from discord import ui

from provoco.ui.request import Request, begin, report
from provoco_engine.errors import Refusal

P = ParamSpec("P")

MAX_ID_LENGTH = 100
_HANDLERS: dict[str, Callable[..., Awaitable[None]]] = {}


@dataclass(frozen=True)
class Action(Generic[P]):
    """A kind of control. Its id is its name and its arguments, ints or text, joined by colons."""

    name: str
    label: str = ""
    style: discord.ButtonStyle = discord.ButtonStyle.secondary
    disabled: bool = False

    def labelled(self, label: str, disabled: bool = False) -> "Action[P]":
        return replace(self, label=label, disabled=disabled)

    def id(self, *args: P.args, **_: P.kwargs) -> str:
        custom_id = ":".join(map(str, (self.name, *args)))
        assert len(custom_id) <= MAX_ID_LENGTH, custom_id
        return custom_id

    def button(self, *args: P.args, **kwargs: P.kwargs) -> ui.Button[Any]:
        custom_id = self.id(*args, **kwargs)
        return ui.Button(
            label=self.label, style=self.style, disabled=self.disabled, custom_id=custom_id
        )

    def select(
        self, options: Iterable[discord.SelectOption], *args: P.args, **kwargs: P.kwargs
    ) -> ui.Select[Any]:
        custom_id = self.id(*args, **kwargs)
        return ui.Select(placeholder=self.label, options=list(options), custom_id=custom_id)

    def handler(
        self, handle: Callable[Concatenate[Request, P], Awaitable[None]]
    ) -> Callable[Concatenate[Request, P], Awaitable[None]]:
        assert self.name not in _HANDLERS, self.name
        _HANDLERS[self.name] = handle
        return handle


class Router(ui.DynamicItem[ui.Item[Any]], template=r"(?s).+"):
    """Takes every click, so that even one with an unknown id gets an answer."""

    @classmethod
    async def from_custom_id(
        cls, interaction: discord.Interaction, item: ui.Item[Any], match: re.Match[str], /
    ) -> "Router":
        return cls(item)

    async def callback(self, interaction: discord.Interaction) -> None:
        try:
            request = await begin(interaction)
            handle, args = _route(self.custom_id)
            await handle(request, *args)
        except Exception as error:  # discord.py would only log it.
            await report(interaction, error)


def _route(custom_id: str) -> tuple[Callable[..., Awaitable[None]], list[object]]:
    name, *texts = custom_id.split(":")
    try:
        handle = _HANDLERS[name]
        _, *parameters = inspect.signature(handle).parameters.values()
        return handle, [each.annotation(text) for each, text in zip(parameters, texts, strict=True)]
    except (KeyError, ValueError):
        raise Refusal("That button no longer works. Use /games to carry on.") from None
