"""Why not?: for someone who taps, the reason that a piece can't move or a point is closed."""

from provoco.ui.interactions.request import Request
from provoco.ui.interactions.router import handles
from provoco.ui.messages import controls
from provoco.ui.messages.markdown import lines
from provoco.ui.messages.screen import Screen, Tone
from provoco.ui.panels import game_panel
from provoco.ui.panels.choosing import is_flipped
from provoco.ui.panels.closed_points import explain_point
from provoco.ui.panels.panel_state import PanelState
from provoco.ui.panels.pickers import Picker
from provoco_engine.text import Text


@handles(controls.WHY)
async def explain(request: Request, saved: str, point: str) -> None:
    async with game_panel.following_the_game(request):
        state = await PanelState.load(request, saved)
        position, source = state.line.position, state.line.source
        why = explain_point(position, source, request.values[0] if request.values else point)
        picker = Picker(
            lambda label, value: controls.WHY.labelled(label).button(saved, value),
            lambda label, options, number: controls.WHY.labelled(label).select(
                options, saved, str(number)
            ),
            is_flipped(request.player, state.match),
        )
        carry_on = controls.TRY.labelled(Text("Carry on")).button(saved)
        rows = picker.points(
            position.variant.board, why.other_points, Text("Pick a point"), [[carry_on]]
        )
        screen = Screen(lines(why.text), rows=rows, tone=Tone.LOOK)
        await request.show(game_panel.private(request.player, screen, why.scene, state.match))
