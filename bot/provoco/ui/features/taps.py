"""The taps that put a line together in a game, be it a move, a guess, a vote, a plan or an idea."""

from provoco.ui.interactions.request import Request
from provoco.ui.interactions.router import handles
from provoco.ui.messages import controls
from provoco.ui.panels import (
    after_move,
    game_panel,
    guess_panel,
    move_panel,
    second_presses,
    vote_panel,
)
from provoco.ui.panels.game_panel import following_the_game
from provoco.ui.panels.panel_state import Mode, PanelState


@handles(controls.PICK)
async def pick(request: Request, saved: str, _select: int) -> None:
    await step(request, saved, request.picked)


@handles(controls.STEP)
async def step(request: Request, saved: str, choice: str) -> None:
    async with second_presses.tapping(request, saved, choice):
        state = await PanelState.load(request, saved)
        state = state.with_line(state.line.choose(choice))
        if state.mode is Mode.GUESSING and state.line.is_whole:
            await guess_panel.record(request, state)
        if state.mode is Mode.VOTING and state.line.is_whole:
            await vote_panel.record(request, state.match, state.match.serial, state.line.moves[0])
            await game_panel.show_afresh(request, state.match.id)
            return
        at_once = state.mode is Mode.MOVING and not request.player.settings.confirm_tapped
        # A move that ends the game is confirmed whatever the setting.
        if at_once and state.line.is_whole and not move_panel.ends_the_game(state):
            await after_move.play_and_show(
                request, state.match, state.line.moves[0], then_next=True
            )
        else:
            await game_panel.show_state(request, state)


@handles(controls.BACK)
async def back(request: Request, saved: str) -> None:
    async with following_the_game(request):
        state = await PanelState.load(request, saved)
        await game_panel.show_state(request, state.with_line(state.line.back()))


@handles(controls.TRY)
async def try_a_move(request: Request, saved: str) -> None:
    async with following_the_game(request):
        await game_panel.show_state(request, await PanelState.load(request, saved))


@handles(controls.WHY)
async def why_not(request: Request, saved: str, point: str) -> None:
    async with following_the_game(request):
        state = await (await PanelState.load(request, saved)).with_line_kept(request)
        screen, scene = state.entry(request.player).why_not(request.picked or point)
        await request.show(game_panel.private(request.player, screen, scene, state.match))
