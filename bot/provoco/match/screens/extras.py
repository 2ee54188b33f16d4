"""What features add to a match's boards, its result and its viewer."""

from abc import ABC, abstractmethod
from collections.abc import Awaitable, Callable, Mapping, Sequence
from typing import ClassVar

from provoco.base.rules.hooks import Hook, Hooks
from provoco.base.rules.players import Player
from provoco.base.runtime.host import Host
from provoco.base.store.database import Reader
from provoco.chat.requests.request import Request
from provoco.chat.screens.controls import Control
from provoco.chat.screens.screen import Screen
from provoco.match.rules.kinds import MatchKind
from provoco.match.rules.match import Excerpt, Match
from provoco.match.screens.board_text import BoardContents
from provoco.render.scene import Scene
from provoco_engine.text import Text


class Presenter(ABC):
    """For a kind of match that has boards and a panel of its own."""

    kind: ClassVar[type[MatchKind]]

    @abstractmethod
    async def board(self, host: Host, match: Match, contents: BoardContents) -> Screen:
        """Or its result."""

    @abstractmethod
    async def channel_lost(self, db: Reader, match: Match) -> Screen:
        """The post that says so."""

    @abstractmethod
    async def panel(self, request: Request, match: Match) -> tuple[Screen, Scene]:
        """While it is under way."""

    @abstractmethod
    def buttons(self, match: Match) -> list[Control]:
        """For its card and its viewer."""


PRESENTERS: Hook[Presenter] = Hook()
MOVE_REMARKS: Hook[Callable[[Reader, Match, Excerpt], Awaitable[Mapping[int, Text]]]] = Hook()
"""Lines for a board, each by the number of the move that it follows."""
RESULT_LINES: Hook[Callable[[Reader, Match], Awaitable[Text | None]]] = Hook()
MATCH_BUTTONS: Hook[Callable[[Match, Player | None], Sequence[Control]]] = Hook()
"""For this person's viewer, or with nobody for the public board or result."""


def presenter_for(hooks: Hooks, match: Match) -> Presenter | None:
    return next((each for each in hooks[PRESENTERS] if isinstance(match.kind, each.kind)), None)


def buttons_for(hooks: Hooks, match: Match, player: Player | None = None) -> list[Control]:
    return [button for buttons in hooks[MATCH_BUTTONS] for button in buttons(match, player)]
