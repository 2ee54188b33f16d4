"""Takes each click to the handler of its action."""

from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass
from functools import partial
from typing import Any, Generic, TypeVarTuple, cast

import discord
from discord import InteractionType

from provoco.chat.requests.replies import WAYS_OUT
from provoco.chat.requests.request import Request, serve
from provoco.chat.screens.controls import Action
from provoco.chat.screens.screen import Screen
from provoco_engine.text import Text

Arguments = TypeVarTuple("Arguments")
Handler = Callable[[Request, *Arguments], Awaitable[None]]


@dataclass(frozen=True)
class Route(Generic[*Arguments]):
    """A control with its handler. Calling it calls the handler."""

    action: Action[*Arguments]
    handle: Handler[*Arguments]

    async def __call__(self, request: Request, *arguments: *Arguments) -> None:
        await self.handle(request, *arguments)


Routes = Mapping[str, Route[*tuple[Any, ...]]]
"""By the name of each action."""


def handles(action: Action[*Arguments]) -> Callable[[Handler[*Arguments]], Route[*Arguments]]:
    return lambda handle: Route(action, handle)


async def route(interaction: discord.Interaction, routes: Routes) -> None:
    """Takes every click and form, so that even one with an unknown id gets an answer.

    discord.py's own `DynamicItem` would first rebuild the whole message's view.
    """
    if interaction.type in (InteractionType.component, InteractionType.modal_submit):
        await serve(interaction, partial(_dispatch, routes))


async def _dispatch(routes: Routes, request: Request) -> None:
    name, *texts = cast("dict[str, Any]", request.interaction.data)["custom_id"].split(":")
    try:
        handle = routes[name]
        arguments = handle.action.read(texts)
    except (KeyError, ValueError):
        await request.show(
            Screen(Text("That button is out of date. Carry on from here."), rows=[WAYS_OUT])
        )
    else:
        await handle(request, *arguments)
