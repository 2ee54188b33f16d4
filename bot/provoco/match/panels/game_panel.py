"""Shows a game in the private panel: the viewer, or whichever panel its state calls for."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import replace
from functools import partial

from provoco.base.rules.players import COMPUTER, Player
from provoco.chat.requests.request import Request
from provoco.chat.screens.controls import Control
from provoco.chat.screens.limits import in_rows
from provoco.chat.screens.markdown import bold, heading, lines, small
from provoco.chat.screens.screen import Screen, Tone
from provoco.match.actions import computer
from provoco.match.panels import access, daily_round, move_panel, practice_aids
from provoco.match.panels.line_panel import MOVES_LISTED, numbered, planning, trying
from provoco.match.panels.move_panel import own_notes
from provoco.match.panels.panel_state import PanelState
from provoco.match.rules.fair_play import NoHelp
from provoco.match.rules.kinds import Imported
from provoco.match.rules.lines import Line
from provoco.match.rules.match import Match
from provoco.match.rules.play import MovedOn
from provoco.match.rules.state import Status
from provoco.match.screens import annotations, controls, links, wording
from provoco.match.screens.entry_ids import Mode
from provoco.match.screens.extras import buttons_for, presenter_for
from provoco.match.screens.private_board import with_board
from provoco.match.screens.scenes import last_move_marks, scene_of, titled
from provoco.match.store import annotations as stored_annotations
from provoco.match.store import matches, moves, spectators
from provoco.render.scene import Scene
from provoco_engine import Position, Side
from provoco_engine.facts import commentary
from provoco_engine.moves import latest_real_move
from provoco_engine.text import Text
from provoco_engine.values import Fact


def private(player: Player, screen: Screen, scene: Scene, match: Match) -> Screen:
    return with_board(
        player, screen, replace(scene, match_number=match.id), match.viewpoint_of(player)
    )


async def show_game(request: Request, match: Match, note: Text | None = None) -> None:
    """The move panel on this player's turn, or else the viewer, once the computer has moved."""
    presenter = presenter_for(request.host.hooks, match)
    if presenter and match.status is Status.PLAYING:
        screen, scene = await presenter.panel(request, match)
        screen = replace(screen, text=lines(note, screen.text))
        await request.show(private(request.player, screen, scene, match))
        return
    if match.waits_for(COMPUTER):
        title = heading(Text("Practice: {game}", game=wording.title(match)))
        text = lines(note, title, Text("The computer is thinking…"))
        actions = controls.MOVE.labelled(Text("Refresh")), controls.TAKEBACK, controls.MORE
        thinking = Screen(text, rows=[[each.button(match.id) for each in actions]])
        await request.show(private(request.player, thinking, scene_of(match), match))
        try:
            allowed = partial(access.require_help_allowed, request)
            match = await computer.reply(request.host, match, allowed)
        except NoHelp as refusal:
            match = await matches.get(request.host.db, match.id)
            waiting = replace(thinking, text=lines(note, title, refusal.text))
            await request.show(private(request.player, waiting, scene_of(match), match))
            return
    if match.waits_for(request.player):
        await show_state(request, PanelState.now(Mode.MOVING, match), note)
    else:
        await show_viewer(request, match, match.moves_played, note)


async def show_afresh(request: Request, match_id: int, note: Text | None = None) -> None:
    await show_game(request, await matches.get(request.host.db, match_id), note)


async def show_state(request: Request, state: PanelState, note: Text | None = None) -> None:
    state = await state.with_line_kept(request)
    if state.mode == Mode.MOVING:
        screen, scene = await move_panel.build(request, state)
    elif state.mode == Mode.TRYING:
        screen, scene = trying(request, state)
    else:
        screen, scene = planning(request, state)
    await show_line(request, state, replace(screen, news=note), scene)


async def show_line(request: Request, state: PanelState, screen: Screen, scene: Scene) -> None:
    scene = titled(scene, state.match, *_move_in_hand(state))
    await request.show(private(request.player, screen, scene, state.match))


async def show_viewer(request: Request, match: Match, at: int, note: Text | None = None) -> None:
    last = match.moves_played
    at = min(max(at, 0), last)
    played = await moves.between(request.host.db, match.id, at - MOVES_LISTED, at)
    position = match.position.with_text(played[-1].position)
    scene = Scene(position, last_move_marks([move.text for move in played]))
    scene = titled(scene, match, *latest_real_move([move.text for move in played], at))
    over = match.status is Status.OVER
    before = match.position.with_text(played[-2].position) if at else None
    fact = await _fact_to_tell(request, match, at, before, played[-1].text) if before else None
    given = await stored_annotations.find(request.host.db, match.id)
    text = lines(
        note,
        heading(Text("🔎 Looking at {game}", game=wording.full_title(match))),
        annotations.tags(given, match.result) if given else None,
        *(wording.seat_line(match, side, request.now) for side in Side),
        wording.move_line(at, played[-1].text, before) if at else Text("The opening position."),
        wording.fact_line(fact),
        annotations.comment(given, at) if given else None,
        bold(wording.verdict(match)) if over and at == last else None,
        numbered([move.text for move in played if move.number], last=at),
        await own_notes(request, match) if at == last else None,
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
    state = PanelState(Mode.TRYING, match, at, Line(position)).saved
    tools: list[Control] = [controls.TRY.button(state)] if position.legal_steps() else []
    tools += [controls.MOVE_LIST.button(match.id, 0), controls.SHARE.button(state)]
    if match.waits_for(request.player):
        tools.insert(0, controls.MOVE.button(match.id))
    tools += buttons_for(request.host.hooks, match, request.player)
    tools += (
        await _follow_button(request, match)
        + plan_button(request, match)
        + _rematch_button(request, match)
    )
    if match.side_of(request.player):
        tools.append(controls.MORE.button(match.id))
        if not (over or match.waits_for(request.player)):
            tools[:0] = await daily_round.next_game_button(request)
    if presenter := presenter_for(request.host.hooks, match):
        tools[:0] = presenter.buttons(match)
    if over and match.kind.gives_help:
        tools[:0] = practice_aids.last_buttons(match)
    goes_on = Line(position).with_forced_steps().position.legal_steps()
    afresh = _from_here_buttons(request, match, at) if over and goes_on else []
    if isinstance(match.kind, Imported):
        afresh += [links.EXPORT.button(match.id), links.IMPORTS.button()]
    screen = Screen(text, rows=[travel, *in_rows(tools), afresh], tone=Tone.LOOK)
    scene = replace(scene_of(match) if at == last else scene, came_from=before if fact else None)
    await request.show(private(request.player, screen, scene, match))


async def _fact_to_tell(
    request: Request, match: Match, at: int, before: Position, move: str
) -> Fact | None:
    """In a game under way, only what its board has told."""
    fact = commentary(before, move)
    if fact is None or match.status is not Status.OVER:
        return fact if match.kind.has_commentary and at == match.moves_played else None
    return None if await access.closed_to_help(request, [before, before.play(move)]) else fact


async def _follow_button(request: Request, match: Match) -> list[Control]:
    place = match.place
    if match.status is not Status.PLAYING or not place or match.viewpoint_of(request.player):
        return []
    can_follow = place.has_thread and not place.problem
    if not can_follow or await spectators.includes(request.host.db, match.id, request.player):
        return []
    return [controls.FOLLOW.button(match.id)]


def _from_here_buttons(request: Request, match: Match, at: int) -> list[Control]:
    buttons = [controls.PLAY_FROM.button(match.id, at)]
    if request.interaction.guild_id:
        buttons.append(controls.CHALLENGE_FROM.button(match.id, at, ""))
    return buttons


def _move_in_hand(state: PanelState) -> tuple[int, str]:
    """The number and notation of the move that a panel's picture is about."""
    line, match = state.line, state.match
    moves = line.moves
    if line.source:
        begun = [moves.pop()] if line.position.mid_move else []
        return state.at + len(moves) + 1, ",".join([*begun, f"{line.source}-?"])
    if moves:
        return latest_real_move(moves, state.at + len(moves))
    is_latest = state.at == match.moves_played and line.base == match.position
    return latest_real_move(match.last_moves if is_latest else [], state.at)


def plan_button(request: Request, match: Match) -> list[Control]:
    """For a player who is waiting for their opponent."""
    waiting = (
        match.status is Status.PLAYING
        and match.side_of(request.player) is match.position.turn.other
    )
    return [controls.PLAN.button(match.id)] if waiting and match.place else []


def waiting_buttons(request: Request, match: Match) -> list[Control]:
    """For a player who has nothing to play in this game."""
    if match.result:
        return [*_rematch_button(request, match), controls.LOOK.button(match.id)]
    return [*plan_button(request, match), controls.NOTES.button(match.id)]


def _rematch_button(request: Request, match: Match) -> list[Control]:
    can_ask = match.status is Status.OVER and match.place and match.side_of(request.player)
    both_are_here = all(seat and seat.user_id for seat in map(match.seat, Side))
    return [controls.REMATCH.button(match.id)] if can_ask and both_are_here else []


@asynccontextmanager
async def following_the_game(request: Request, note: Text | None = None) -> AsyncIterator[None]:
    """If the game turns out to have moved on, say so and show the new position."""
    try:
        yield
    except MovedOn as moved:
        note = note or Text("**The game has moved on.** Here is the new position.")
        await show_afresh(request, moved.match_id, note)
