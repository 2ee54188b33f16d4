"""Guess the move."""

from provoco.core import guesses
from provoco.ui.interactions import access
from provoco.ui.interactions.request import Request
from provoco.ui.interactions.router import handles
from provoco.ui.messages import controls
from provoco.ui.panels import game_panel
from provoco.ui.panels.panel_state import Mode, PanelState


@handles(controls.GUESS)
async def guess(request: Request, match_id: int) -> None:
    match = await access.find_started(request, match_id)
    guesses.require_open(match, request.player)
    await game_panel.show_state(request, PanelState.now(Mode.GUESSING, match))
