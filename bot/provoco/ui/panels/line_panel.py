"""The panel in which a line is tried or planned."""

from collections.abc import Sequence

from provoco.core import plans
from provoco.core.lines import MAX_STEPS
from provoco.core.match import Status
from provoco.render.scene import Scene
from provoco.ui.messages import controls, wording
from provoco.ui.messages.actions import Control
from provoco.ui.messages.markdown import bold, heading, lines, small
from provoco.ui.messages.scenes import last_move_marks
from provoco.ui.messages.screen import Screen, Tone
from provoco.ui.panels import pickers, tried_lines
from provoco.ui.panels.choosing import Choosing
from provoco.ui.panels.panel_state import PanelState
from provoco_engine.moves import short
from provoco_engine.text import Joined, Pattern, Text

MOVES_LISTED = 12
LINE_LISTED = 100  # A panel may also have to hold the board in words.


def trying(choosing: Choosing, sees_game: bool) -> tuple[Screen, Scene]:
    state = choosing.state
    tools = [controls.SHARE.button(choosing.saved)] if state.line.is_whole else []
    tools = tried_lines.buttons(choosing) + tools
    if can_be_advised(state):
        tools.insert(0, controls.ADVICE.button(choosing.saved))
    if state.share_id:
        tools.append(controls.SHARED.labelled(Text("As shared")).button(state.share_id))
    if sees_game:
        at = state.match.id, state.at
        tools.append(controls.VIEW.labelled(Text("Stop trying")).button(*at, "S"))
    return _exploring(
        choosing, Text("Trying a line"), Text("Nothing here is played in the game."), tools
    )


def can_be_advised(state: PanelState) -> bool:
    goes_on = bool(state.line.position.legal_steps()) and len(state.line.steps) < MAX_STEPS
    return goes_on and state.match.status is not Status.PLAYING


def planning(choosing: Choosing) -> tuple[Screen, Scene]:
    state = choosing.state
    ready = state.line.is_whole and plans.trimmed(state.line.moves)
    tools = [controls.SAVE_PLAN.button(choosing.saved)] if ready else []
    tools += [each.button(state.match.id) for each in (controls.PLANS, controls.LOOK)]
    advice = Text(
        "Pick their move, then your reply. A saved reply is secret, and is played at once."
    )
    return _exploring(choosing, Text("Planning replies"), advice, tools)


def numbered(played: Sequence[str], last: int, most: int = MOVES_LISTED) -> Text:
    """The last few of these moves, which end with move number `last`, on one line."""
    first = last - len(played) + 1
    entries = [
        Pattern("`{number}.` {move}", number=number, move=short(move))
        for number, move in enumerate(played, first)
    ]
    return Joined("  ", ["…" if len(entries) > most else None, *entries[-most:]])


def _exploring(
    choosing: Choosing, doing: Text, advice: Text, tools: list[Control]
) -> tuple[Screen, Scene]:
    state, line = choosing.state, choosing.state.line
    turn, outcome = line.position.turn, line.position.outcome
    if outcome:
        status = bold(Text("The game would end: {why}.", why=outcome.why))
    else:
        status = Pattern(
            "{disc} {side}: **{prompt}**",
            disc=wording.DISC[turn],
            side=turn.noun,
            prompt=pickers.prompt(line),
        )
    text = lines(
        heading(Text("🔎 {doing} in {game}", doing=doing, game=wording.title(state.match))),
        small(advice),
        numbered(line.moves, last=state.at + len(line.moves), most=LINE_LISTED),
        status,
    )
    scene = Scene(
        line.position,
        last_move_marks(line.moves) + choosing.marks(),
        doing,
        None if outcome else turn,
    )
    return Screen(text, rows=choosing.rows(tools), tone=Tone.LOOK), scene
