"""/practice."""

from discord import app_commands
from discord.app_commands import Choice

from provoco.core.practice import DEFAULT_LEVEL, LEVEL_NAMES
from provoco.ui import access, controls, options, panels
from provoco.ui.commands import command
from provoco.ui.request import Request
from provoco.ui.spots import Mode, Spot
from provoco_engine.moves import short


@command("practice", "Play the computer, privately")
@options.game_setup
@options.own_colour
@app_commands.describe(level=f"How well it plays ({DEFAULT_LEVEL})")
@app_commands.choices(
    level=[Choice(name=f"{level}: {name}", value=level) for level, name in LEVEL_NAMES.items()]
)
async def practice(
    request: Request,
    game: str,
    level: int = DEFAULT_LEVEL,
    colour: str = "random",
    size: int | None = None,
    relocation: str | None = None,
) -> None:
    opening = options.opening(game, size=size, relocation=relocation)
    match = await request.computer.begin(request.player, opening, options.side_for(colour), level)
    request.player = match.player(match.challenger)  # who may have been a guest until now
    await panels.show_game(request, match, f"Goal: {opening.variant.game.goal}")


@controls.PLAY_AGAIN.handler
async def play_again(request: Request, match_id: int) -> None:
    old = await access.find(request, match_id)
    level, colour = old.level or DEFAULT_LEVEL, old.challenger.other
    match = await request.computer.begin(request.player, old.opening, colour, level)
    await panels.show_game(request, match)


@controls.HINT.handler
async def hint(request: Request, match_id: int) -> None:
    match = await access.find(request, match_id)
    move = await request.computer.hint(match, request.player)
    spot = Spot.now(Mode.MOVING, match, move)
    await request.show(await panels.at_spot(request, spot, f"💡 I'd play **{short(move)}**."))
