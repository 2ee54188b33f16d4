"""The button that starts a guess."""

from provoco.core import guesses
from provoco.ui.interactions import access
from provoco.ui.interactions.request import Request
from provoco.ui.interactions.router import handles
from provoco.ui.messages import controls
from provoco.ui.panels.guess_panel import GuessTaps


@handles(controls.GUESS)
async def guess(request: Request, match_id: int) -> None:
    match = await access.find_started(request, match_id)
    guesses.require_open(match, request.player)
    await GuessTaps.begin(request, match)
