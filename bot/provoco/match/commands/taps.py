"""The taps that put a move together, in a game, a puzzle or a lesson."""

from provoco.chat.requests.request import Request
from provoco.chat.requests.router import handles
from provoco.match.panels import second_presses
from provoco.match.panels.game_panel import following_the_game
from provoco.match.panels.move_entry import Taps, panel_for
from provoco.match.screens import controls
from provoco.match.screens.entry_ids import EntryId


@handles(controls.STEP)
async def step(request: Request, saved: EntryId, choice: str) -> None:
    choice = request.picked or choice
    async with second_presses.tapping(request, saved, choice):
        if taps := await _load(request, saved):
            await taps.chosen(taps.line.choose(choice))


@handles(controls.CONFIRM)
async def confirm(request: Request, saved: EntryId) -> None:
    async with second_presses.tapping(request, saved):
        if taps := await _load(request, saved):
            await taps.confirmed()


@handles(controls.BACK)
async def back(request: Request, saved: EntryId) -> None:
    async with following_the_game(request):
        if taps := await _load(request, saved):
            await taps.show(taps.line.back())


@handles(controls.TRY)
async def show(request: Request, saved: EntryId) -> None:
    async with following_the_game(request):
        if taps := await _load(request, saved):
            await taps.show(taps.line)


@handles(controls.WHY)
async def why_not(request: Request, saved: EntryId, point: str) -> None:
    async with following_the_game(request):
        if taps := await _load(request, saved):
            await taps.why_not(request.picked or point)


async def _load(request: Request, saved: EntryId) -> Taps | None:
    return await panel_for(request, saved).load(request, saved)
