"""What every panel that takes choices has: the choices, and the tools for understanding them."""

from dataclasses import dataclass, replace

from provoco.core.match import Match
from provoco.core.players import Player
from provoco.ui.messages import controls
from provoco.ui.messages.actions import Control
from provoco.ui.messages.paging import in_rows
from provoco.ui.panels import pickers
from provoco.ui.panels.panel_state import PanelState
from provoco.ui.panels.pickers import Picker, Rows
from provoco_engine import Side
from provoco_engine.obstacles import closed_points
from provoco_engine.text import Text
from provoco_engine.values import Mark


def is_flipped(player: Player, match: Match | None) -> bool:
    bottom = player.settings.bottom
    return ((match and match.side_of(player)) if bottom == "mine" else bottom) == Side.BLACK


@dataclass(frozen=True, slots=True)
class Choosing:
    player: Player
    state: PanelState
    line_key: str
    """The line as an id holds it."""

    @property
    def saved(self) -> str:
        return self.state.id_text(self.line_key)

    def rows(self, tools: list[Control], below: Rows | None = None) -> Rows:
        line, saved = self.state.line, self.saved
        picker = Picker(
            lambda label, choice: controls.STEP.labelled(label).button(saved, choice),
            lambda label, options, number: controls.PICK.labelled(label).select(
                options, saved, number
            ),
            is_flipped(self.player, self.state.match),
        )
        steps = [
            picker.button(pickers.name_of(each), each) for each in pickers.pointless_choices(line)
        ]
        back = [controls.BACK.button(saved)] if line.text else []
        return picker.choices(
            line, [*in_rows([*steps, *back, *self._aids(), *tools]), *(below or [])]
        )

    def marks(self) -> tuple[Mark, ...]:
        line, position = self.state.line, self.state.line.position
        counts = position.variant.wording.counts(position.state) if self.state.counting else ()
        return (*counts, *pickers.choice_marks(line))

    def _aids(self) -> list[Control]:
        line, position = self.state.line, self.state.line.position
        aids = [controls.WHY.button(self.saved, "")] if closed_points(position, line.source) else []
        if position.legal_steps() and position.variant.wording.counts(position.state):
            label = Text("Hide counts") if self.state.counting else Text("Line counts")
            toggled = replace(self.state, counting=not self.state.counting)
            aids.append(
                controls.TRY.labelled(label)
                .styled(controls.GREY)
                .button(toggled.id_text(self.line_key))
            )
        return aids
