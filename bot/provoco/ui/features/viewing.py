"""/board, and the viewer's controls."""

from discord import app_commands

from provoco.ui import access, controls, options, panels
from provoco.ui.commands import command
from provoco.ui.request import Request
from provoco_engine.errors import Refusal


@command("board", "Look through a game privately, and try moves in it")
@options.game_number
@app_commands.describe(at="Show the position after this move")
async def board(request: Request, number: int | None = None, at: int | None = None) -> None:
    match = await access.find_started(request, number)
    last = match.moves_played
    if at is not None and not 0 <= at <= last:
        raise Refusal(f"Game #{match.id} has no move {at}. Pick one from 0 to {last}.")
    await request.show(await panels.viewer(request, match, last if at is None else at))


@controls.LOOK.handler
async def look(request: Request, match_id: int) -> None:
    match = await access.find_started(request, match_id)
    await request.show(await panels.viewer(request, match, match.moves_played))


@controls.VIEW.handler
async def view(request: Request, match_id: int, at: int, _tag: str) -> None:
    await request.show(
        await panels.viewer(request, await access.find_started(request, match_id), at)
    )
