"""Ways to use a line that a player has tried in their own game."""

from dataclasses import replace

from provoco.core import plans
from provoco.core.lines import Line
from provoco.core.match import Status
from provoco.ui.messages import controls
from provoco.ui.messages.actions import Control
from provoco.ui.panels.choosing import Choosing
from provoco.ui.panels.panel_state import Mode
from provoco_engine.moves import short
from provoco_engine.text import Text


def buttons(choosing: Choosing) -> list[Control]:
    """For a line from the present position. Their ids name its board, so none can come late."""
    state, match, line = choosing.state, choosing.state.match, choosing.state.line
    side = match.side_of(choosing.player)
    from_now = state.at == match.moves_played and line.base == match.position
    if not (side and match.status is Status.PLAYING and from_now and line.is_whole):
        return []
    state = replace(state, share_id=None, counting=False)
    to_plan = replace(state, mode=Mode.PLANNING).id_text(choosing.line_key)
    if side is not match.position.turn:
        can_plan = match.place and plans.trimmed(line.moves)
        return [controls.SAVE_PLAN.button(to_plan)] if can_plan else []
    first, *rest = line.moves
    to_move = replace(state, mode=Mode.MOVING, line=Line.read(line.base, first)).id_text(first)
    play = controls.TRY.labelled(Text("Play {move}…", move=short(first))).styled(controls.GREEN)
    both = controls.PLAY_AND_PLAN.labelled(Text("Play {move} and plan the rest", move=short(first)))
    can_plan = match.place and plans.trimmed(rest)
    return [play.button(to_move), *([both.button(to_plan)] if can_plan else [])]
