"""/practice."""

from typing import Annotated

from provoco.chat.requests.commands import GameOptions, Option, command
from provoco.chat.requests.request import Request
from provoco.chat.requests.router import handles
from provoco.chat.screens.markdown import sentences
from provoco.match.actions import computer
from provoco.match.panels import access, game_panel, options
from provoco.match.panels.panel_state import PanelState
from provoco.match.rules.practice import DEFAULT_LEVEL, LEVEL_NAMES, next_level
from provoco.match.rules.state import Status
from provoco.match.screens import controls, wording
from provoco.match.screens.entry_ids import Mode
from provoco.match.store import matches
from provoco_engine import start
from provoco_engine.facts import commentary
from provoco_engine.moves import move_name
from provoco_engine.text import Text

LEVEL = Option(Text("How well it plays ({usual})", usual=DEFAULT_LEVEL), options.LEVEL_CHOICES)


@command("practice", Text("Play the computer, privately"))
async def practice(
    request: Request,
    game: Annotated[str, options.GAME_TO_PLAY],
    level: Annotated[int, LEVEL] = DEFAULT_LEVEL,
    colour: Annotated[str, options.colour(Text("Random"))] = options.RANDOM,
    *,
    rules: GameOptions,
) -> None:
    opening, side = start(game, **rules), options.side_for(colour)
    match = await computer.begin(request.host, request.player, opening, side, level)
    await game_panel.show_game(request, match, wording.goal(match))


@handles(controls.PRACTICE)
async def first_practice(request: Request, game: str) -> None:
    """Their game of it that is under way, or else one at the easiest level, with the first move."""
    opening, level = start(game), min(LEVEL_NAMES)
    for match in await matches.of_player(request.host.db, request.player, Status.PLAYING):
        if match.kind.gives_help and match.opening == opening and match.moves_played:
            note = Text("You already have this game under way. For another, use /practice.")
            await game_panel.show_game(request, match, note)
            return
    match = await computer.begin_once(request.host, request.player, opening, opening.turn, level)
    await game_panel.show_game(request, match, wording.goal(match))


@handles(controls.PLAY_AGAIN)
async def play_again(request: Request, match_id: int) -> None:
    old = await access.find(request, match_id)
    await access.require_help_allowed(request, old.opening)
    level = old.level or DEFAULT_LEVEL
    colour = old.challenger if old.handicap else old.challenger.other
    match = await computer.begin_once(request.host, request.player, old.opening, colour, level)
    await game_panel.show_game(request, match)


@handles(controls.NEXT_LEVEL)
async def play_next_level(request: Request, match_id: int) -> None:
    old = await access.find(request, match_id)
    level = next_level(old) or old.level or DEFAULT_LEVEL
    opening = old.opening.usual_opening
    match = await computer.begin_once(request.host, request.player, opening, old.challenger, level)
    await game_panel.show_game(request, match)


@handles(controls.HINT)
async def hint(request: Request, match_id: int) -> None:
    match = await access.find(request, match_id)
    if match.kind.gives_help:
        await access.require_help_allowed(request, match.position)
    move = await computer.hint(request.host, match, request.player)
    state = PanelState.now(Mode.MOVING, match, move)
    fact = commentary(match.position, move)
    advice = Text("💡 I'd play **{move}**.", move=move_name(move))
    await game_panel.show_state(request, state, sentences(advice, fact.words if fact else None))
