"""What practice adds to the panels: warnings, and the last screen's buttons."""

from provoco.chat.requests.request import Request
from provoco.chat.screens.controls import Control
from provoco.match.panels import access
from provoco.match.panels.panel_state import PanelState
from provoco.match.rules import practice
from provoco.match.rules.match import Match
from provoco.match.screens import controls, links
from provoco_engine.facts import threat
from provoco_engine.moves import move_name
from provoco_engine.search.solver import win_in_one
from provoco_engine.text import Text
from provoco_engine.values import PASS, Fact


async def threat_to_tell(request: Request, match: Match) -> Fact | None:
    """To the player who is to move: as the board has, or as the lowest levels do."""
    if match.kind.has_commentary:
        follows_a_move = match.last_moves and match.last_moves[-1] != PASS
        return threat(match.position) if follows_a_move else None
    if not (match.kind.gives_help and match.level in practice.LEVELS_THAT_WARN):
        return None
    fact = threat(match.position)
    return None if fact and await access.closed_to_help(request, [match.position]) else fact


async def warning(request: Request, state: PanelState) -> Text | None:
    """Of the computer's win in one, as the answer to the move in hand."""
    match, line = state.match, state.line
    if match.level not in practice.LEVELS_THAT_WARN or not line.is_whole or line.position.outcome:
        return None
    position = match.position.play(line.moves[0])
    move = win_in_one(position)
    if move is None or await access.closed_to_help(request, [match.position, position]):
        return None
    return Text("⚠️ After this, the computer can win with **{move}**.", move=move_name(move))


def last_buttons(match: Match) -> list[Control]:
    """For a practice game that is over."""
    buttons = [controls.PLAY_AGAIN.button(match.id), links.EXPORT.button(match.id)]
    if level := practice.next_level(match):
        label = Text("Try level {level}", level=level)
        buttons.insert(0, controls.NEXT_LEVEL.labelled(label).button(match.id))
    if practice.can_reopen(match):
        buttons.insert(0, controls.TAKEBACK.button(match.id))
    return buttons
