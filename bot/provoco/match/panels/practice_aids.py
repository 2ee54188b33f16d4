"""What practice adds to the panels: warnings, and the last screen's buttons."""

from provoco.chat.requests.request import Request
from provoco.chat.screens.controls import Control
from provoco.chat.screens.markdown import lines
from provoco.match.panels import access
from provoco.match.panels.panel_state import PanelState
from provoco.match.rules import practice
from provoco.match.rules.match import Excerpt, Match
from provoco.match.screens import controls, links, wording
from provoco.match.store import moves
from provoco_engine.facts import commentary, threat
from provoco_engine.moves import move_name
from provoco_engine.search.solver import win_in_one
from provoco_engine.text import Text
from provoco_engine.values import Fact


async def last_moves(request: Request, match: Match) -> tuple[Text, Fact | None]:
    """The player's move and the computer's, with what each did, and any threat that stands."""
    last_two = Excerpt(match.last_moves[-2:], match.moves_played)
    told = await moves.with_positions(request.host.db, match, last_two)
    if await access.closed_to_help(request, [*told.before.values(), match.position]):
        return lines(*wording.move_lines(told)), None
    standing, said = threat(match.position), list[Text | None]()
    for number, move in told.numbered:
        fact = commentary(told.before[number], move)
        words = fact.words if fact and fact != standing else None
        said += [wording.move_line(number, move, told.before[number]), words]
    return lines(*said, wording.fact_line(standing)), standing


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
