"""What practice adds to the panels: warnings, and the last screen's buttons."""

from functools import partial

from provoco.core import practice
from provoco.core.match import Match
from provoco.ui.interactions import access
from provoco.ui.interactions.request import Request
from provoco.ui.messages import controls
from provoco.ui.messages.actions import Control
from provoco.ui.panels.panel_state import PanelState
from provoco_engine.moves import move_name
from provoco_engine.search.solver import threat, win_in_one
from provoco_engine.text import Text


async def warning(request: Request, state: PanelState) -> Text | None:
    """Of the computer's win in one: as a threat, or as the answer to the move in hand."""
    match, line = state.match, state.line
    if match.level not in practice.LEVELS_THAT_WARN:
        return None
    if not line.text:
        position, search = match.position, threat
    elif line.is_whole and not line.position.outcome:
        position, search = match.position.play(line.moves[0]), win_in_one
    else:
        return None
    [move] = await request.host.workers.run_short([partial(search, position)])
    if move is None or await access.closed_to_help(request, [match.position, position]):
        return None
    if line.text:
        return Text("⚠️ After this, the computer can win with **{move}**.", move=move_name(move))
    return Text("⚠️ The computer threatens to win with **{move}**.", move=move_name(move))


def last_buttons(match: Match) -> list[Control]:
    """For a practice game that is over."""
    buttons = [controls.PLAY_AGAIN.button(match.id), controls.EXPORT.button(match.id)]
    if level := practice.next_level(match):
        label = Text("Try level {level}", level=level)
        buttons.insert(0, controls.NEXT_LEVEL.labelled(label).button(match.id))
    if practice.can_reopen(match):
        buttons.insert(0, controls.TAKEBACK.button(match.id))
    return buttons
