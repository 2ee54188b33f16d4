"""/board, and the viewer's controls."""

from typing import Annotated

from provoco.chat.requests.commands import Option, command
from provoco.chat.requests.request import Request
from provoco.chat.requests.router import handles
from provoco.chat.screens.markdown import heading, lines
from provoco.chat.screens.paging import page_of
from provoco.chat.screens.screen import Screen, Tone
from provoco.match.panels import access, game_panel, options
from provoco.match.panels.line_panel import numbered
from provoco.match.screens import controls, wording
from provoco.match.store import moves
from provoco_engine.errors import Refusal
from provoco_engine.text import Text

MOVES_A_PAGE = 100


@command("board", Text("Look through a game privately, and try moves in it"))
async def board(
    request: Request,
    number: options.GameNumber = None,
    at: Annotated[int | None, Option(Text("Show the position after this move"))] = None,
) -> None:
    match = await access.find_started(request, number)
    last = match.moves_played
    if at is not None and not 0 <= at <= last:
        raise Refusal(
            Text(
                "Game #{number} has no move {at}. Pick one from 0 to {last}.",
                number=match.id,
                at=at,
                last=last,
            )
        )
    await game_panel.show_viewer(request, match, last if at is None else at)


@handles(controls.LOOK)
async def look(request: Request, match_id: int) -> None:
    match = await access.find_started(request, match_id)
    await game_panel.show_viewer(request, match, match.moves_played)


@handles(controls.VIEW)
async def view(request: Request, match_id: int, at: int, _tag: str) -> None:
    await game_panel.show_viewer(request, await access.find_started(request, match_id), at)


@handles(controls.OPEN)
async def open_game(request: Request) -> None:
    await resume(request, int(request.picked))


@handles(controls.RESUME)
async def resume(request: Request, match_id: int) -> None:
    await game_panel.show_game(request, await access.find_started(request, match_id))


@handles(controls.MOVE_LIST)
async def move_list(request: Request, match_id: int, page: int) -> None:
    match = await access.find_started(request, match_id)
    played = await moves.texts(request.host.db, match)
    numbers, buttons = page_of(
        range(len(played)),
        page,
        lambda label, to: controls.MOVE_LIST.labelled(label).button(match.id, to),
        MOVES_A_PAGE,
    )
    listing = Text("Nobody has moved yet.")
    if numbers:
        listing = numbered([played[n] for n in numbers], numbers[-1] + 1, MOVES_A_PAGE)
    text = lines(heading(Text("🔎 The moves of {game}", game=wording.full_title(match))), listing)
    await request.show(
        Screen(text, rows=[[*buttons, controls.LOOK.button(match.id)]], tone=Tone.LOOK)
    )
