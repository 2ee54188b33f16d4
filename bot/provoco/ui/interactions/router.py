"""Takes each click to the handler of its action."""

import re
from collections.abc import Awaitable, Callable
from typing import Any, TypeVarTuple

import discord
from discord import ui

from provoco.ui.interactions.request import Request, serve
from provoco.ui.messages.actions import Action
from provoco_engine.errors import Refusal
from provoco_engine.text import Text

Arguments = TypeVarTuple("Arguments")
Handler = Callable[[Request, *Arguments], Awaitable[None]]

_ROUTES: dict[str, tuple[Action[*tuple[Any, ...]], Callable[..., Awaitable[None]]]] = {}


def handles(action: Action[*Arguments]) -> Callable[[Handler[*Arguments]], Handler[*Arguments]]:
    def register(handle: Handler[*Arguments]) -> Handler[*Arguments]:
        assert action.name not in _ROUTES, action.name
        _ROUTES[action.name] = action, handle
        return handle

    return register


class Router(ui.DynamicItem[ui.Item[Any]], template=r"(?s).+"):
    """Takes every click, so that even one with an unknown id gets an answer."""

    @classmethod
    async def from_custom_id(
        cls, interaction: discord.Interaction, item: ui.Item[Any], match: re.Match[str], /
    ) -> "Router":
        return cls(item)

    async def callback(self, interaction: discord.Interaction) -> None:
        await serve(interaction, self._route)

    async def _route(self, request: Request) -> None:
        name, *texts = self.custom_id.split(":")
        try:
            action, handle = _ROUTES[name]
            arguments = action.read(texts)
        except (KeyError, ValueError):
            raise Refusal(Text("That button no longer works. Use /games to carry on.")) from None
        await handle(request, *arguments)
