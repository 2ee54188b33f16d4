"""The computer's opinion of a line that is being tried."""

from provoco.core.lines import Line
from provoco.ui.interactions import access
from provoco.ui.interactions.request import Request
from provoco.ui.interactions.router import handles
from provoco.ui.messages import controls, findings
from provoco.ui.messages.markdown import sentences
from provoco.ui.panels import game_panel, line_panel
from provoco.ui.panels.panel_state import PanelState
from provoco_engine.errors import Refusal
from provoco_engine.moves import move_name
from provoco_engine.text import Text


@handles(controls.ADVICE)
async def advice(request: Request, saved: str) -> None:
    """Add the computer's move to the line, so that pressing again steps on."""
    async with game_panel.following_the_game(request):
        state = await PanelState.load(request, saved)
        if not line_panel.can_be_advised(state):
            raise Refusal(Text("The computer can't advise here. Open /board for the game."))
        line, side = state.line, state.line.position.turn
        await access.require_help_allowed(request, line.position)
        opinion, *others = await request.services.computer.advise(line.position, request.player)
        said = sentences(
            Text("💡 I'd play **{move}**, as shown.", move=move_name(opinion.best)),
            findings.standing(opinion),
            None if opinion.is_forced_win(side.other) else findings.alternatives(others, side),
        )
        longer = Line(line.base, (*line.steps, *opinion.best.split(","))).with_forced_steps()
        await game_panel.show_state(request, state.with_line(longer), said)
