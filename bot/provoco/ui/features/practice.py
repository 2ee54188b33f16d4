"""/practice."""

from discord import app_commands
from discord.app_commands import Choice

from provoco.core.practice import DEFAULT_LEVEL, LEVEL_NAMES
from provoco.ui.interactions import access, options
from provoco.ui.interactions.commands import command
from provoco.ui.interactions.request import Request
from provoco.ui.interactions.router import handles
from provoco.ui.messages import controls
from provoco.ui.panels import game_panel
from provoco.ui.panels.panel_state import Mode, PanelState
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
    match = await request.services.computer.begin(
        request.player, opening, options.side_for(colour), level
    )
    request.player = match.player(match.challenger)  # who may have been a guest until now
    await game_panel.show_game(request, match, f"Goal: {opening.variant.game.goal}")


@handles(controls.PLAY_AGAIN)
async def play_again(request: Request, match_id: int) -> None:
    old = await access.find(request, match_id)
    level, colour = old.level or DEFAULT_LEVEL, old.challenger.other
    match = await request.services.computer.begin(request.player, old.opening, colour, level)
    await game_panel.show_game(request, match)


@handles(controls.HINT)
async def hint(request: Request, match_id: int) -> None:
    match = await access.find(request, match_id)
    move = await request.services.computer.hint(match, request.player)
    state = PanelState.now(Mode.MOVING, match, move)
    await request.show(await game_panel.at_state(request, state, f"💡 I'd play **{short(move)}**."))
