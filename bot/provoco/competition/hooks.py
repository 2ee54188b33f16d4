"""What a competition's screens ask of features."""

from collections.abc import Awaitable, Callable, Collection

from provoco.base.rules.hooks import Hook
from provoco.base.store.database import Reader
from provoco.chat.requests.request import Request
from provoco.chat.screens.controls import Control
from provoco.match.rules.competition import Competition

BACK_BUTTON: Hook[Callable[[Request, Competition], Awaitable[Control | None]]] = Hook()
WEEKS_BUTTON: Hook[Callable[[Reader, int, Collection[int]], Awaitable[Control | None]]] = Hook()
"""For the week's post on a server. Gets the ids of the games under way that its readers may see."""
