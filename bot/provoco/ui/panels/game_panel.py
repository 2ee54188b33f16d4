"""The private panel, for making a move, looking through a game, or trying or planning a line."""

from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from dataclasses import replace

from provoco.core import plans
from provoco.core.lines import Line
from provoco.core.match import Match, Status
from provoco.core.play import MovedOn
from provoco.core.players import COMPUTER, Player
from provoco.render.scene import Scene
from provoco.store import matches, moves
from provoco.ui.interactions.request import Request
from provoco.ui.messages import controls, wording
from provoco.ui.messages.actions import Control
from provoco.ui.messages.boards import review_button
from provoco.ui.messages.markdown import bold, heading, lines, small
from provoco.ui.messages.scenes import last_move_marks, scene_of
from provoco.ui.messages.screen import Attachment, Screen, Tone
from provoco.ui.panels import pickers
from provoco.ui.panels.panel_state import Mode, PanelState
from provoco_engine import Side
from provoco_engine.moves import in_words, short
from provoco_engine.text import Joined, Pattern, Text

MOVES_LISTED = 12


def private(player: Player, screen: Screen, scene: Scene, match: Match | None = None) -> Screen:
    """A screen with a position added, as this player likes to see it."""
    settings = player.settings
    bottom = (match and match.side_of(player)) if settings.bottom == "mine" else settings.bottom
    scene = replace(scene, theme=settings.theme, flipped=bottom == Side.BLACK)
    text = lines(screen.text, scene.in_words() if settings.text_board else None)
    return replace(screen, text=text, attachments=[Attachment.of(scene)])


async def current(request: Request, match: Match, note: Text | None = None) -> Screen:
    """The move panel if it is this player's turn, or else the viewer."""
    if match.waits_for(request.player):
        return await at_state(request, PanelState.now(Mode.MOVING, match), note)
    return await viewer(request, match, match.moves_played, note)


async def show_game(request: Request, match: Match, note: Text | None = None) -> None:
    """Show a game as it stands, and again once the computer has moved if it is to."""
    if match.waits_for(COMPUTER):
        text = lines(
            note,
            heading(Text("Practice: {game}", game=wording.title(match))),
            Text("The computer is thinking…"),
        )
        actions = controls.MOVE.labelled(Text("Refresh")), controls.TAKEBACK, controls.MORE
        thinking = Screen(text, rows=[[each.button(match.id) for each in actions]])
        await request.show(private(request.player, thinking, scene_of(match), match))
        match = await request.services.computer.reply(match)
    await request.show(await current(request, match, note))


async def at_state(request: Request, state: PanelState, note: Text | None = None) -> Screen:
    build = {Mode.MOVING: _moving, Mode.TRYING: _trying, Mode.PLANNING: _planning}[state.mode]
    screen, scene = await build(request, state, await state.save(request))
    screen = replace(screen, text=lines(note, screen.text))
    return private(request.player, screen, scene, state.match)


async def viewer(request: Request, match: Match, at: int, note: Text | None = None) -> Screen:
    last = match.moves_played
    at = min(max(at, 0), last)
    played = await moves.between(request.host.db, match.id, at - MOVES_LISTED, at)
    position = match.position.with_text(played[-1].position)
    scene = Scene(position, last_move_marks([move.text for move in played]))
    over = match.status is Status.OVER
    text = lines(
        note,
        heading(Text("🔎 Looking at {game}", game=wording.full_title(match))),
        *(wording.seat_line(match, side, request.now) for side in Side),
        wording.move_line(match, at, played[-1].text) if at else Text("The opening position."),
        bold(wording.verdict(match)) if over and at == last else None,
        numbered([move.text for move in played if move.number], last=at),
        small(Text("After move {at} of {last}", at=at, last=last)),
    )
    stops = {
        "F": (Text("First"), 0),
        "B": (Text("Back", context="a move"), max(at - 1, 0)),
        "N": (Text("Next", context="a move"), min(at + 1, last)),
        "L": (Text("Last"), last),
    }
    travel = [
        controls.VIEW.labelled(label, disabled=stop == at).button(match.id, stop, tag)
        for tag, (label, stop) in stops.items()
    ]
    state = await PanelState(Mode.TRYING, match, at, Line(position)).save(request)
    tools: list[Control] = [controls.TRY.button(state)] if position.legal_steps() else []
    tools += [controls.MOVE_LIST.button(match.id, 0), controls.SHARE.button(state)]
    if match.waits_for(request.player):
        tools.insert(0, controls.MOVE.button(match.id))
    tools += plan_button(request, match) + review_button(match)
    if over and match.is_practice:
        tools.insert(0, controls.PLAY_AGAIN.button(match.id))
    screen = Screen(text, rows=[travel, tools], tone=Tone.LOOK)
    return private(request.player, screen, scene_of(match) if at == last else scene, match)


def plan_button(request: Request, match: Match) -> list[Control]:
    """For a player who is waiting for their opponent."""
    waiting = (
        match.status is Status.PLAYING
        and match.side_of(request.player) is match.position.turn.other
    )
    return [controls.PLAN.button(match.id)] if waiting and match.place else []


async def next_game_button(request: Request) -> list[Control]:
    waiting = len(await matches.waiting_for(request.host.db, request.player))
    button = controls.NEXT_GAME.labelled(
        Text("Next game ({waiting} waiting)", waiting=waiting)
    ).button(0)
    return [button] if waiting else []


async def _moving(request: Request, state: PanelState, saved: str) -> tuple[Screen, Scene]:
    match, line = state.match, state.line
    side = match.position.turn
    disc = wording.DISC[side]
    title = heading(Text("{disc} Your move in {game}", disc=disc, game=wording.title(match)))
    if not line.text:
        text = lines(
            title,
            *(wording.seat_line(match, each, request.now) for each in Side),
            *wording.move_lines(match, match.latest)[-1:],
            bold(pickers.prompt(line)),
        )
        tools: list[Control] = [controls.LOOK.button(match.id), controls.MORE.button(match.id)]
        if match.is_practice:
            undo = controls.TAKEBACK.labelled(Text("Take back"), disabled=match.moves_played < 2)
            tools[:0] = [controls.HINT.button(match.id), undo.button(match.id)]
        elif set(await matches.waiting_for(request.host.db, request.player)) - {match.id}:
            tools.append(controls.LATER.button(match.id))
        marks = last_move_marks(match.last_moves) + pickers.choice_marks(line)
        screen = Screen(text, rows=_choice_rows(line, saved, tools), tone=Tone.PLAY)
        return screen, Scene(line.position, marks)

    # The host adds any forced pass after this move, so the player confirms only their own.
    own = line.moves[:1]
    so_far = (
        Text("{deed}: **not played yet**.", deed=in_words(match.position, own[0], Text("You")))
        if own
        else None
    )
    back = controls.BACK.button(saved)
    marks = last_move_marks(own)
    if own and not line.position.mid_move:
        text = lines(title, so_far, Text("Press Confirm to play it."))
        rows: list[list[Control]] = [[controls.CONFIRM.button(saved), back]]
    else:
        text = lines(title, so_far, bold(pickers.prompt(line)))
        rows = _choice_rows(line, saved, [back])
        marks += pickers.choice_marks(line)
    scene = Scene(line.position, marks, Text("Not played yet"), side)
    return Screen(text, rows=rows, tone=Tone.PLAY), scene


async def _trying(_: Request, state: PanelState, saved: str) -> tuple[Screen, Scene]:
    tools: list[Control] = [controls.SHARE.button(saved)] if state.line.is_whole else []
    tools.append(controls.VIEW.labelled(Text("Stop trying")).button(state.match.id, state.at, "S"))
    return _exploring(
        state, saved, Text("Trying a line"), Text("Nothing here is played in the game."), tools
    )


async def _planning(_: Request, state: PanelState, saved: str) -> tuple[Screen, Scene]:
    ready = state.line.is_whole and plans.trimmed(state.line.moves)
    tools: list[Control] = [controls.SAVE_PLAN.button(saved)] if ready else []
    tools += [each.button(state.match.id) for each in (controls.PLANS, controls.LOOK)]
    advice = Text(
        "Pick their move, then your reply. A saved reply is secret, and is played at once."
    )
    return _exploring(state, saved, Text("Planning replies"), advice, tools)


def _exploring(
    state: PanelState, saved: str, doing: Text, advice: Text, tools: list[Control]
) -> tuple[Screen, Scene]:
    match, line = state.match, state.line
    position, outcome = line.position, line.position.outcome
    text = lines(
        heading(Text("🔎 {doing} in {game}", doing=doing, game=wording.title(match))),
        small(advice),
        numbered(line.moves, last=state.at + len(line.moves)),
        bold(Text("The game would end: {why}.", why=outcome.why))
        if outcome
        else Pattern(
            "{disc} {side}: **{prompt}**",
            disc=wording.DISC[position.turn],
            side=position.turn.noun,
            prompt=pickers.prompt(line),
        ),
    )
    if line.text:
        tools.insert(0, controls.BACK.button(saved))
    marks = last_move_marks(line.moves) + pickers.choice_marks(line)
    scene = Scene(position, marks, doing, None if outcome else position.turn)
    return Screen(text, rows=_choice_rows(line, saved, tools), tone=Tone.LOOK), scene


def numbered(played: Sequence[str], last: int, most: int = MOVES_LISTED) -> Text:
    """The last few of these moves, which end with move number `last`, on one line."""
    first = last - len(played) + 1
    entries = [
        Pattern("`{number}.` {move}", number=number, move=short(move))
        for number, move in enumerate(played, first)
    ]
    return Joined("  ", ["…" if len(entries) > most else None, *entries[-most:]])


def _choice_rows(line: Line, saved: str, tools: list[Control]) -> list[list[Control]]:
    rows = pickers.selects(
        line,
        lambda label, options, number: controls.PICK.labelled(label).select(options, saved, number),
    )
    steps = [
        controls.STEP.labelled(pickers.name_of(choice)).button(saved, choice)
        for choice in pickers.pointless_choices(line)
    ]
    return [*rows, [*steps, *tools]]


@asynccontextmanager
async def following_the_game(request: Request) -> AsyncIterator[None]:
    """If the game turns out to have moved on, say so and show the new position."""
    try:
        yield
    except MovedOn as moved:
        note = Text("**The game has moved on, so that wasn't played.** Here is the new position.")
        await show_game(request, moved.match, note)
