"""Conditional moves."""

import discord

from provoco.core import plans
from provoco.core.match import Match
from provoco.host import play
from provoco.ui import access, controls, panels, wording
from provoco.ui.features.moving import following_the_game
from provoco.ui.request import Request
from provoco.ui.screen import Control, Screen, Tone
from provoco.ui.spots import Mode, Spot
from provoco_engine.moves import short


@controls.PLAN.handler
async def start_planning(request: Request, match_id: int) -> None:
    match = await access.find(request, match_id)
    if match.acting_side(request.player) is match.position.turn:
        await request.show(await panels.current(request, match, "**It's your move now.**"))
    else:
        await request.show(await panels.at_spot(request, Spot.now(Mode.PLANNING, match)))


@controls.SAVE_PLAN.handler
async def save(request: Request, saved: str) -> None:
    async with following_the_game(request):
        spot = await Spot.load(request, saved)
        match, line = spot.match, spot.line.moves
        match = await play.add_plan(
            request.host, match.id, request.player, line, match.serial, request.now
        )
        await request.show(_listing(request, match))


@controls.PLANS.handler
async def show_plans(request: Request, match_id: int) -> None:
    await request.show(_listing(request, await access.find(request, match_id)))


@controls.DELETE_PLAN.handler
async def delete(request: Request, match_id: int) -> None:
    key = request.values[0]
    match = await play.remove_plan(request.host, match_id, request.player, key, request.now)
    await request.show(_listing(request, match))


def _listing(request: Request, match: Match) -> Screen:
    entries = {
        plans.key(plan): " ".join(
            f"{number}.{short(move)}"
            for number, move in enumerate(plan.moves, match.moves_played + 1)
        )
        for plan in plans.of(match, request.player)
    }
    text = wording.lines(
        f"### Your plans in {wording.title(match)}",
        *(f"- `{entry}`" for entry in entries.values()),
        "-# Only you can see these. They are dropped if the game goes another way."
        if entries
        else "You have none. Press Plan replies to make one.",
    )
    options = [discord.SelectOption(label=entry[:100], value=key) for key, entry in entries.items()]
    delete_one: list[Control] = [controls.DELETE_PLAN.select(options, match.id)] if options else []
    buttons = [each.button(match.id) for each in (controls.PLAN, controls.LOOK)]
    return Screen(text, rows=[delete_one, buttons], tone=Tone.LOOK)
