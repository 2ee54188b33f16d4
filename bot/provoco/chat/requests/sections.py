"""What features add to the shared screens, such as /games and /help."""

from collections.abc import Awaitable, Callable, Sequence
from typing import NamedTuple, TypeVarTuple

from provoco.base.rules.hooks import Hook
from provoco.base.rules.players import Player
from provoco.chat.requests.request import Request
from provoco.chat.screens.controls import Control
from provoco_engine.text import Text


class Section(NamedTuple):
    lines: Sequence[Text] = ()
    buttons: Sequence[Control] = ()


Asked = TypeVarTuple("Asked")

IN_GAMES: Hook[Callable[[Request], Awaitable[Section]]] = Hook()
"""For one's own /games."""
IN_PROFILE: Hook[Callable[[Request, Player], Awaitable[Section]]] = Hook()
IN_HELP: Hook[Callable[[Request], Awaitable[Section]]] = Hook()
IN_STATUS: Hook[Callable[[Request], Awaitable[Section]]] = Hook()
"""For /admin status."""


async def gathered(
    hook: Hook[Callable[[Request, *Asked], Awaitable[Section]]], request: Request, *asked: *Asked
) -> Section:
    """Every feature's section for this hook, joined into one."""
    sections = [await section(request, *asked) for section in request.host.hooks[hook]]
    return Section(
        [line for each in sections for line in each.lines],
        [button for each in sections for button in each.buttons],
    )
