"""Why not?: for someone who taps, the reason that a piece can't move or a point is closed."""

from provoco.render.scene import Scene
from provoco.ui.interactions.request import Request
from provoco.ui.interactions.router import handles
from provoco.ui.messages import controls
from provoco.ui.messages.actions import SelectOption
from provoco.ui.messages.markdown import bold, lines
from provoco.ui.messages.screen import Screen, Tone
from provoco.ui.panels import game_panel
from provoco.ui.panels.choosing import is_flipped
from provoco.ui.panels.panel_state import PanelState
from provoco.ui.panels.pickers import Picker
from provoco_engine.obstacles import closed_points, why_closed
from provoco_engine.text import Text
from provoco_engine.values import Mark, Shape


@handles(controls.WHY)
async def explain(request: Request, saved: str, point: str) -> None:
    async with game_panel.following_the_game(request):
        state = await PanelState.load(request, saved)
        position, source = state.line.position, state.line.source
        closed = closed_points(position, source)
        point = request.values[0] if request.values else closed[0] if len(closed) == 1 else point
        if point in closed:
            refusal = why_closed(position, source, point)
            text, marks = refusal.text, refusal.marks
        else:
            text = bold(Text("Pick a crossed point, and I'll say why you can't choose it."))
            marks = (
                Mark(Shape.REFUSED, closed),
                *([Mark(Shape.CHOSEN, (source,))] if source else []),
            )
        picker = Picker(
            lambda label, value: controls.WHY.labelled(label).button(saved, value),
            lambda label, options, number: controls.WHY.labelled(label).select(
                options, saved, str(number)
            ),
            is_flipped(request.player, state.match),
        )
        others = {each: SelectOption(each, each) for each in closed if each != point}
        carry_on = controls.TRY.labelled(Text("Carry on")).button(saved)
        rows = picker.points(
            position.variant.game.board, others, Text("Pick a point"), [[carry_on]]
        )
        screen = Screen(lines(text), rows=rows, tone=Tone.LOOK)
        await request.show(
            game_panel.private(request.player, screen, Scene(position, marks), state.match)
        )
