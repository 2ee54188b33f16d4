"""The panel in which a line is tried or planned."""

from collections.abc import Sequence
from dataclasses import replace

from provoco.base.rules.players import Player
from provoco.chat.requests.request import Request
from provoco.chat.screens.controls import GREEN, Control
from provoco.chat.screens.markdown import bold, heading, lines, small
from provoco.chat.screens.screen import Screen, Tone
from provoco.match.panels import access
from provoco.match.panels.move_entry import MoveEntry
from provoco.match.panels.panel_state import PanelState
from provoco.match.rules import plans
from provoco.match.rules.lines import MAX_STEPS
from provoco.match.rules.state import Status
from provoco.match.screens import controls, links, wording
from provoco.match.screens.choices import prompt
from provoco.match.screens.entry_ids import Mode
from provoco.match.screens.scenes import last_move_marks
from provoco.render.scene import Scene
from provoco_engine.moves import move_name
from provoco_engine.text import Joined, Pattern, Text

MOVES_LISTED = 12
LINE_LISTED = 100  # A panel may also have to hold the board in words.


def trying(request: Request, state: PanelState) -> tuple[Screen, Scene]:
    tools = [controls.SHARE.button(state.saved)] if state.line.is_whole else []
    tools = _ways_to_use(request.player, state) + tools
    if can_be_advised(state):
        tools.insert(0, links.ADVICE.button(state.saved))
    if state.share_id:
        tools.append(controls.SHARED.labelled(Text("As shared")).button(state.share_id))
    if access.may_watch(request, state.match):
        at = state.match.id, state.at
        tools.append(controls.VIEW.labelled(Text("Stop trying")).button(*at, "S"))
    return _exploring(
        request.player,
        state,
        Text("Trying a line"),
        Text("Nothing here is played in the game."),
        tools,
    )


def can_be_advised(state: PanelState) -> bool:
    goes_on = bool(state.line.position.legal_steps()) and len(state.line.steps) < MAX_STEPS
    return goes_on and state.match.status is not Status.PLAYING


def planning(request: Request, state: PanelState) -> tuple[Screen, Scene]:
    ready = state.line.is_whole and plans.trimmed(state.line.moves)
    tools = [controls.SAVE_PLAN.button(state.saved)] if ready else []
    tools += [each.button(state.match.id) for each in (controls.PLANS, controls.LOOK)]
    advice = Text(
        "**None of this has been played.** Save a reply, and I'll make it for you "
        "if their move comes. It's secret."
    )
    return _exploring(request.player, state, Text("Planning replies"), advice, tools)


def numbered(played: Sequence[str], last: int, most: int = MOVES_LISTED) -> Text:
    """The last few of these moves, which end with move number `last`, on one line."""
    first = last - len(played) + 1
    entries = [
        Pattern("`{number}.` {move}", number=number, move=move_name(move))
        for number, move in enumerate(played, first)
    ]
    return Joined("  ", ["…" if len(entries) > most else None, *entries[-most:]])


def whose_move(entry: MoveEntry) -> Text:
    """In a line where one plays both sides."""
    turn, outcome = entry.line.position.turn, entry.line.position.outcome
    if outcome:
        if outcome.winner is None:
            return bold(Text("It would be a draw: {why}.", why=outcome.why))
        return bold(Text("{side} would win: {why}.", side=outcome.winner.noun, why=outcome.why))
    disc = wording.DISC[turn]
    return Pattern(
        "{disc} {side}: **{prompt}**", disc=disc, side=turn.noun, prompt=prompt(entry.line)
    )


def _exploring(
    player: Player, state: PanelState, doing: Text, advice: Text, tools: list[Control]
) -> tuple[Screen, Scene]:
    line, entry = state.line, state.entry(player)
    turn, outcome = line.position.turn, line.position.outcome
    text = lines(
        heading(Text("🔎 {doing} in {game}", doing=doing, game=wording.title(state.match))),
        small(advice),
        numbered(line.moves, last=state.at + len(line.moves), most=LINE_LISTED),
        entry.legend,
        whose_move(entry),
    )
    scene = Scene(
        line.position,
        last_move_marks(line.moves) + entry.marks,
        doing,
        None if outcome else turn,
    )
    return Screen(text, rows=entry.rows(tools), tone=Tone.LOOK), scene


def _ways_to_use(player: Player, state: PanelState) -> list[Control]:
    """For a line from the present position of one's own game: play it, plan it, or both."""
    match, line, side = state.match, state.line, state.match.side_of(player)
    from_now = state.at == match.moves_played and line.base == match.position
    if not (side and match.status is Status.PLAYING and from_now and line.is_whole):
        return []
    as_plan = replace(state, mode=Mode.PLANNING, share_id=None, counting=False).saved
    if side is not match.position.turn:
        can_plan = match.place and plans.trimmed(line.moves)
        return [controls.SAVE_PLAN.button(as_plan)] if can_plan else []
    first, *rest = line.moves
    as_move = PanelState.now(Mode.MOVING, match, first).saved
    play = controls.TRY.labelled(Text("Play {move}…", move=move_name(first))).styled(GREEN)
    both = controls.PLAY_AND_PLAN.labelled(
        Text("Play {move} and plan the rest", move=move_name(first))
    )
    can_plan = match.place and plans.trimmed(rest)
    return [play.button(as_move), *([both.button(as_plan)] if can_plan else [])]
