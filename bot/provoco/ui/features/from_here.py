"""A new game from a position of a finished or imported one."""

from provoco.core.challenges import opening_at
from provoco.core.match import Match, Status
from provoco.core.practice import DEFAULT_LEVEL
from provoco.store import matches, moves
from provoco.ui.interactions import access
from provoco.ui.interactions.request import Request
from provoco.ui.interactions.router import handles
from provoco.ui.messages import controls, wording
from provoco.ui.messages.markdown import sentences
from provoco.ui.panels import game_panel
from provoco_engine import Position, Side
from provoco_engine.errors import Refusal
from provoco_engine.text import Text


@handles(controls.PLAY_FROM)
async def play_from(request: Request, match_id: int, at: int) -> None:
    source, position = await _position_in(request, match_id, at)
    opening, side = opening_at(position), position.turn
    match = await _untouched_practice(request, opening, side)
    if match is None:
        level = source.level or DEFAULT_LEVEL
        match = await request.services.computer.begin(request.player, opening, side, level)
    request.player = match.player(side)  # who may have been a guest until now
    note = Text(
        "You play {side}, from {game} after move {number}.",
        side=side.noun,
        game=wording.title(source),
        number=at,
    )
    await game_panel.show_game(request, match, sentences(note, _pass_note(position, opening)))


async def _position_in(request: Request, match_id: int, at: int) -> tuple[Match, Position]:
    match = await access.find_started(request, match_id)
    if match.status is not Status.OVER:
        raise Refusal(Text("Game #{number} isn't over. Start from it once it is.", number=match.id))
    played = await moves.between(request.host.db, match.id, at, at)
    if not played:
        raise Refusal(Text("That move is no longer in the game. Open /board and pick again."))
    return match, match.position.with_text(played[0].position)


async def _untouched_practice(request: Request, opening: Position, side: Side) -> Match | None:
    """So that a second press starts no second game."""
    for match in await matches.of_player(request.host.db, request.player, Status.PLAYING):
        same = match.is_practice and match.opening == opening and match.challenger is side
        if same and not match.moves_played:
            return match
    return None


def _pass_note(position: Position, opening: Position) -> Text | None:
    if opening == position:
        return None
    return Text(
        "{side} must pass there, so {other} begins.",
        side=position.turn.noun,
        other=opening.turn.noun,
    )
