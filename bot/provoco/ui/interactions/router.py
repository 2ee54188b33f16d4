"""Takes each click to the handler of its action."""

from collections.abc import Awaitable, Callable
from typing import Any, TypeVarTuple, cast

import discord
from discord import InteractionType

from provoco.ui.interactions.replies import WAYS_OUT
from provoco.ui.interactions.request import Request, serve
from provoco.ui.messages.actions import Action
from provoco.ui.messages.screen import Screen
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


async def route(interaction: discord.Interaction) -> None:
    """Takes every click and form, so that even one with an unknown id gets an answer.

    discord.py's own `DynamicItem` would first rebuild the whole message's view.
    """
    if interaction.type in (InteractionType.component, InteractionType.modal_submit):
        await serve(interaction, _dispatch)


async def _dispatch(request: Request) -> None:
    name, *texts = cast("dict[str, Any]", request.interaction.data)["custom_id"].split(":")
    try:
        action, handle = _ROUTES[name]
        arguments = action.read(texts)
    except (KeyError, ValueError):
        await request.show(
            Screen(Text("That button is out of date. Carry on from here."), rows=[WAYS_OUT])
        )
    else:
        await handle(request, *arguments)
