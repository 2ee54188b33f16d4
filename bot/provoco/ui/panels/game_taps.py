"""What taps do in a game, be they for a move, a guess, a vote, a plan or an idea."""

from provoco.core.lines import Line
from provoco.ui.interactions.request import Request
from provoco.ui.messages.entry_ids import Mode
from provoco.ui.panels import after_move, game_panel, guess_panel, move_panel, vote_panel
from provoco.ui.panels.move_entry import Taps
from provoco.ui.panels.panel_state import PanelState


class GameTaps(Taps):
    def __init__(self, request: Request, state: PanelState) -> None:
        self._request, self._state, self.line = request, state, state.line

    async def show(self, line: Line) -> None:
        await game_panel.show_state(self._request, self._state.with_line(line))

    async def why_not(self, point: str) -> None:
        request = self._request
        state = await self._state.with_line_kept(request)
        screen, scene = state.entry(request.player).why_not(point)
        await request.show(game_panel.private(request.player, screen, scene, state.match))

    async def chosen(self, line: Line) -> None:
        request, state, match = self._request, self._state.with_line(line), self._state.match
        if state.mode is Mode.GUESSING and line.is_whole:
            await guess_panel.record(request, state)
        if state.mode is Mode.VOTING and line.is_whole:
            await vote_panel.record(request, match, match.serial, line.moves[0])
            await game_panel.show_afresh(request, match.id)
            return
        at_once = state.mode is Mode.MOVING and not request.player.settings.confirm_tapped
        # A move that ends the game is confirmed whatever the setting.
        if at_once and line.is_whole and not move_panel.ends_the_game(state):
            await after_move.play_and_show(request, match, line.moves[0], then_next=True)
        else:
            await self.show(line)

    async def confirmed(self) -> None:
        await after_move.play_and_show(self._request, self._state.match, self.line.moves[0])
