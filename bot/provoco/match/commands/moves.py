"""/move, and the controls that open a move or confirm it."""

import math
from typing import Annotated

import discord
from discord.app_commands import Choice

from provoco.chat.requests.commands import Option, command
from provoco.chat.requests.request import Request
from provoco.chat.requests.router import handles
from provoco.chat.screens import common
from provoco.chat.screens.markdown import lines
from provoco.chat.screens.screen import Screen, Tone
from provoco.match.actions import play
from provoco.match.actions.challenges import ChannelBusy
from provoco.match.panels import (
    access,
    after_move,
    daily_round,
    game_panel,
    options,
    second_presses,
)
from provoco.match.panels.game_panel import following_the_game
from provoco.match.panels.move_panel import ends_the_game
from provoco.match.panels.panel_state import PanelState
from provoco.match.rules.match import Match
from provoco.match.rules.play import MovedOn, require_turn
from provoco.match.screens import controls, links, wording
from provoco.match.screens.entry_ids import EntryId, Mode
from provoco.match.store import matches
from provoco.render.scene import Scene
from provoco_engine import IllegalMove
from provoco_engine.completion import completions
from provoco_engine.errors import Refusal
from provoco_engine.moves import read_move
from provoco_engine.text import Text


async def complete_move(interaction: discord.Interaction, typed: str) -> list[Choice[str]]:
    request = Request(interaction)
    try:
        number = interaction.namespace.number
        number = number if isinstance(number, int) else None
        match = await access.find(request, number, to_play=True)
        require_turn(match, request.player)
    except Refusal:
        return []
    # The label is the value, because some clients submit the label.
    found = completions(match.position, typed)[: options.MAX_CHOICES]
    return [Choice(name=text, value=text) for text in found]


@command("move", Text("Play your move, by typing it or by tapping"))
async def move_command(
    request: Request,
    move: Annotated[
        str | None,
        Option(
            Text("Like b2-b5, or e5 d3-d4. Leave it out to tap instead"), complete=complete_move
        ),
    ] = None,
    number: options.GameNumber = None,
) -> None:
    if move is None:
        if number := number or await _game_to_open(request):
            await open_panel(request, number)
        else:
            await _show_end_of_round(request)
        return
    match = await access.find(request, number, to_play=True)
    async with following_the_game(request, second_presses.NOT_PLAYED):
        try:
            await _play_typed(request, match, move, access.is_inferred(request, match, number))
        except MovedOn as moved:
            if not await second_presses.show_if_typed_before(
                request, await matches.get(request.host.db, moved.match_id), move
            ):
                raise


async def _play_typed(request: Request, match: Match, move: str, is_inferred: bool) -> None:
    waits = match.waits_for(request.player)
    if not waits and await second_presses.show_if_typed_before(request, match, move):
        return
    require_turn(match, request.player)
    try:
        typed = read_move(match.position, move)
    except IllegalMove as refusal:
        # A planned reply, a pass or the computer may have handed the turn straight back.
        if await second_presses.show_if_typed_before(request, match, move):
            return
        side = match.position.turn
        scene = Scene(match.position, refusal.marks, Text("Not a legal move"), side)
        screen = Screen(refusal.text, rows=[[controls.MOVE.button(match.id)]])
        await request.show(game_panel.private(request.player, screen, scene, match))
        return
    state = PanelState.now(Mode.MOVING, match, typed.text)
    outcome = state.line.position.outcome
    wins = outcome is not None and outcome.winner is match.position.turn
    asks_first = request.player.settings.confirm_typed or (ends_the_game(state) and not wins)
    if typed.after.mid_move or asks_first or is_inferred:
        await game_panel.show_state(request, state)
        return
    await after_move.play_and_show(request, match, typed.text)


@handles(controls.MOVE)
async def open_panel(request: Request, match_id: int) -> None:
    await _open(request, await access.find(request, match_id))


@handles(controls.NEXT_GAME)
async def next_game(request: Request, passed_over: int) -> None:
    if passed_over:
        await play.put_off(request.host, passed_over, request.player)
        following = next(iter(await daily_round.games_left(request)), None)
    else:
        if not await daily_round.games_left(request):
            await play.take_up_again(request.host, request.player)
        following = await daily_round.next_game(request)
    await (open_panel(request, following) if following else _show_end_of_round(request))


@handles(controls.CONFIRM_AND_NEXT)
async def confirm_and_next(request: Request, saved: EntryId) -> None:
    async with second_presses.tapping(request, saved):
        state = await PanelState.load(request, saved)
        await after_move.play_and_show(request, state.match, state.line.moves[0], then_next=True)


async def _game_to_open(request: Request) -> int | None:
    """The player's own game in this channel, the next that waits for them, or else practice."""
    db = request.host.db
    here = await matches.under_way_in(db, request.interaction.channel_id or 0)
    if here and (here.side_of(request.player) or here.kind.everyone_plays):
        return here.id
    practice = await matches.latest_practice(db, request.player, ended_since=math.inf)
    return await daily_round.next_game(request) or (practice.id if practice else None)


async def _show_end_of_round(request: Request) -> None:
    put_off = await daily_round.next_game_button(request)
    buttons = [*put_off, common.MY_GAMES.button(), links.PUZZLE.button("")]
    await request.show(Screen(await daily_round.ending(request), rows=[buttons], tone=Tone.DONE))


async def _open(request: Request, match: Match) -> None:
    note = None
    if match.kind.has_clocks:
        mover = match.name_of(match.acting_side(request.player).other)
        if not match.waits_for(request.player):
            note = Text("**It's {mover}'s turn.** Look around for now.", mover=mover)
    await game_panel.show_game(request, match, note)


def explain_refusal(refusal: Refusal) -> Screen | None:
    if isinstance(refusal, ChannelBusy):
        return Screen(lines(refusal.text, wording.link(refusal.match)))
    if isinstance(refusal, MovedOn):
        return Screen(refusal.text, rows=[[controls.RESUME.button(refusal.match_id)]])
    return None
