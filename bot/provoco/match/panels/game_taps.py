"""What taps do in a game, be they for a move, a plan or an idea."""

from collections.abc import Sequence
from typing import ClassVar, Self

from provoco.chat.requests.request import Request
from provoco.match.panels import after_move, game_panel, move_panel, second_presses
from provoco.match.panels.move_entry import Taps
from provoco.match.panels.panel_state import PanelState
from provoco.match.rules.lines import Line
from provoco.match.rules.match import Match
from provoco.match.screens.entry_ids import EntryId, Mode


class GameTaps(Taps):
    modes: ClassVar[Sequence[str]] = Mode.TRYING, Mode.PLANNING

    def __init__(self, request: Request, state: PanelState) -> None:
        self.request, self.state, self.line = request, state, state.line

    @classmethod
    async def load(cls, request: Request, saved: EntryId) -> Self:
        return cls(request, await PanelState.load(request, saved))

    @classmethod
    async def begin(cls, request: Request, match: Match) -> None:
        """Show the panel at the game's present position."""
        taps = cls(request, PanelState.now(cls.modes[0], match))
        await taps.show(taps.line)

    async def show(self, line: Line) -> None:
        await game_panel.show_state(self.request, self.state.with_line(line))

    async def why_not(self, line: Line, point: str) -> None:
        request = self.request
        state = await self.state.with_line(line).with_line_kept(request)
        screen, scene = state.entry(request.player).why_not(point)
        await request.show(game_panel.private(request.player, screen, scene, state.match))


class MoveTaps(GameTaps):
    modes = (Mode.MOVING,)
    too_late = second_presses.NOT_PLAYED

    async def chosen(self, line: Line) -> None:
        request, state = self.request, self.state.with_line(line)
        at_once = not request.player.settings.confirm_tapped
        # A move that ends the game is confirmed whatever the setting.
        if at_once and line.is_whole and not move_panel.ends_the_game(state):
            await after_move.play_and_show(request, state.match, line.moves[0], then_next=True)
        else:
            await self.show(line)

    async def confirmed(self) -> None:
        await after_move.play_and_show(self.request, self.state.match, self.line.moves[0])
