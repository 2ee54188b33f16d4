"""The panel in which a player makes a move."""

from provoco.chat.requests.request import Request
from provoco.chat.screens.controls import Control
from provoco.chat.screens.markdown import bold, heading, lines, quotation, small
from provoco.chat.screens.screen import Screen, Tone
from provoco.match.panels import daily_round, practice_aids
from provoco.match.panels.panel_state import PanelState
from provoco.match.rules.match import Match
from provoco.match.rules.play import MOVE_LIMIT
from provoco.match.screens import boards, controls, links, wording
from provoco.match.screens.scenes import last_move_marks
from provoco.match.store import moves, notes
from provoco.render.scene import Scene
from provoco_engine import Side
from provoco_engine.facts import threat
from provoco_engine.text import Text
from provoco_engine.values import Fact


def ends_the_game(state: PanelState) -> bool:
    at_the_limit = state.at + len(state.line.moves) >= MOVE_LIMIT
    return at_the_limit or state.line.position.outcome is not None


async def build(request: Request, state: PanelState) -> tuple[Screen, Scene]:
    line, entry = state.line, state.entry(request.player)
    if not line.text:
        return await _fresh(request, state)
    match, marks = state.match, last_move_marks(line.moves[:1])
    if line.is_whole:
        ask, buttons = await _confirming(request, state)
        rows = entry.preview_rows(buttons)
    else:
        ask, rows = entry.instructions, entry.rows()
        marks += entry.marks
        if not request.player.settings.confirm_tapped:
            ask = lines(ask, small(Text("A finished move is played at once.")))
    scene = Scene(line.position, marks, Text("Not played yet"), match.position.turn)
    warning = await practice_aids.warning(request, state)
    text = lines(_title(match), entry.so_far, warning, ask)
    return Screen(text, rows=rows, tone=Tone.PLAY), scene


async def _fresh(request: Request, state: PanelState) -> tuple[Screen, Scene]:
    match, entry = state.match, state.entry(request.player)
    offers = [offer for offer in match.offers if not offer.declined]
    theirs = [offer for offer in offers if offer.by is not match.position.turn]
    tell = practice_aids.last_moves if match.kind.gives_help else _last_move
    latest, faced = await tell(request, match)
    text = lines(
        _title(match),
        *(wording.seat_line(match, each, request.now) for each in Side),
        latest,
        *(bold(boards.offer_line(match, offer)) for offer in offers),
        small(Text("If you move, you decline.")) if theirs else None,
        await own_notes(request, match),
        entry.instructions,
    )
    tools: list[Control] = [controls.LOOK.button(match.id), controls.MORE.button(match.id)]
    if match.kind.gives_help:
        undo = controls.TAKEBACK
        # Before the first move there is nothing to take back, and perhaps a game to learn.
        rules = links.from_match(match)
        tools[:0] = [
            controls.HINT.button(match.id),
            undo.button(match.id) if match.moves_played >= 2 else rules,
        ]
    elif await _others_waiting(request, match):
        tools.append(controls.LATER.button(match.id))
    rows = entry.rows(tools, [boards.offer_buttons(match, offer) for offer in theirs])
    scene = Scene(
        match.position,
        last_move_marks(match.last_moves) + entry.marks + (faced.marks if faced else ()),
    )
    return Screen(text, rows=rows, tone=Tone.PLAY), scene


async def _last_move(request: Request, match: Match) -> tuple[Text, Fact | None]:
    """As its board tells of it, and any threat that the board shows."""
    latest = await moves.latest(request.host.db, match)
    is_commented = wording.commented_from(match, latest) is not None
    return wording.latest(match, latest), threat(match.position) if is_commented else None


async def _confirming(request: Request, state: PanelState) -> tuple[Text, list[Control]]:
    saved = state.saved
    if ends_the_game(state):
        confirm = controls.CONFIRM.labelled(Text("Confirm and end the game"))
        return _last_question(state), [confirm.button(saved)]
    buttons = [controls.CONFIRM.button(saved)]
    if state.match.kind.is_watched and (waiting := await _others_waiting(request, state.match)):
        label = Text("Confirm and next ({waiting})", waiting=waiting)
        buttons.insert(0, controls.CONFIRM_AND_NEXT.labelled(label).button(saved))
    return Text("Press Confirm to play it."), buttons


def _last_question(state: PanelState) -> Text:
    outcome = state.line.position.outcome
    why = outcome.why if outcome else Text("the game reached 2,500 moves")
    if outcome is None or outcome.winner is None:
        return Text("**It's a draw** if you play this: {why}.", why=why)
    if outcome.winner is state.match.position.turn:
        return Text("**You win** if you play this: {why}.", why=why)
    return Text("⚠️ **You lose** if you play this: {why}.", why=why)


def _title(match: Match) -> Text:
    disc = wording.DISC[match.position.turn]
    return heading(Text("{disc} Your move in {game}", disc=disc, game=wording.title(match)))


async def _others_waiting(request: Request, match: Match) -> int:
    return len(await daily_round.games_left(request, besides=match.id))


async def own_notes(request: Request, match: Match) -> Text | None:
    text = await notes.get(request.host.db, match.id, request.player)
    return lines(small(Text("📝 Your notes")), quotation(text)) if text else None
