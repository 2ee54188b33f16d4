"""The taps that put a move together, in a game, a puzzle or a lesson."""

from provoco.chat.requests.request import Request
from provoco.chat.requests.router import handles
from provoco.match.panels import access, second_presses
from provoco.match.panels.game_panel import following_the_game
from provoco.match.panels.move_entry import ONLOOKERS_MODE, Taps, panel_for
from provoco.match.screens import controls
from provoco.match.screens.entry_ids import EntryId, Mode


@handles(controls.STEP)
async def step(request: Request, saved: EntryId, choice: str) -> None:
    choice = request.picked or choice
    async with second_presses.tapping(request, saved, choice):
        if taps := await _load(request, saved):
            await taps.chosen(taps.line.choose(choice))


@handles(controls.CHOOSE)
async def choose_on_board(
    request: Request, match_id: int, serial: int, at: int, choice: str
) -> None:
    """A tap on a public board is the first step of a move, a plan or a guess, by who made it."""
    match = await access.find_started(request, match_id)
    if side := match.side_of(request.player):
        mode: str = Mode.MOVING if side is match.side_of_move(at + 1) else Mode.PLANNING
    else:
        modes = (mode_for(match, request.player) for mode_for in request.host.hooks[ONLOOKERS_MODE])
        mode = next(filter(None, modes), Mode.TRYING)
    await step(request, EntryId(mode, str(match.id), at, serial=serial), choice)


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
            line, point = taps.line, request.picked or point
            if line.offers_whole_steps and point in line.choices().values():
                line, point = line.choose(f"{point}-"), ""
            await taps.why_not(line, point)


async def _load(request: Request, saved: EntryId) -> Taps | None:
    return await panel_for(request, saved).load(request, saved)
