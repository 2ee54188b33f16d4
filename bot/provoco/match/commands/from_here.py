"""A new game from a position of a finished or imported one."""

from dataclasses import replace

from provoco.base.rules.place import Place
from provoco.base.rules.players import Player
from provoco.chat.requests import members
from provoco.chat.requests.request import Request
from provoco.chat.requests.router import handles
from provoco.chat.screens.markdown import heading, lines, sentences
from provoco.chat.screens.screen import Screen
from provoco.match.actions import challenges, computer
from provoco.match.panels import access, challenge_setup, game_panel, placing
from provoco.match.panels.challenge_setup import ANYONE, Choices
from provoco.match.panels.still_away import still_away
from provoco.match.rules.challenges import Terms, opening_at
from provoco.match.rules.clocks import PRESETS
from provoco.match.rules.match import Match
from provoco.match.rules.practice import DEFAULT_LEVEL
from provoco.match.rules.state import Status
from provoco.match.screens import cards, controls, wording
from provoco.match.screens.private_board import with_board
from provoco.match.store import matches, moves
from provoco.render.scene import Scene
from provoco_engine import Position
from provoco_engine.errors import Refusal
from provoco_engine.text import Text


@handles(controls.PLAY_FROM)
async def play_from(request: Request, match_id: int, at: int) -> None:
    source, position = await _position_in(request, match_id, at)
    opening, side = opening_at(position), position.turn
    await access.require_help_allowed(request, position, opening)
    level = source.level or DEFAULT_LEVEL
    match = await computer.begin_once(request.host, request.player, opening, side, level)
    note = Text(
        "You play {side}, from {game} after move {number}.",
        side=side.noun,
        game=wording.title(source),
        number=at,
    )
    await game_panel.show_game(request, match, sentences(note, _pass_note(position, opening)))


@handles(controls.CHALLENGE_FROM)
async def set_up_challenge(request: Request, match_id: int, at: int, _tag: str) -> None:
    await _show_setup(
        request, match_id, at, Choices.read(request.picked) if request.picked else None
    )


@handles(controls.CHALLENGE_AGAINST)
async def choose_opponent(request: Request, match_id: int, at: int, choices: str) -> None:
    is_another = request.picked and request.picked != str(request.player.user_id)
    opponent = int(request.picked) if is_another else ANYONE
    await _show_setup(request, match_id, at, replace(Choices.read(choices), opponent=opponent))


async def _show_setup(request: Request, match_id: int, at: int, chosen: Choices | None) -> None:
    source, position = await _position_in(request, match_id, at)
    opening, place = opening_at(position), await _place_for(request, source)
    chosen = chosen or Choices(position.turn)
    opponent = await _invited(request, chosen)
    text = lines(
        heading(
            Text(
                "A challenge from {game}, after move {number}",
                game=wording.title(source),
                number=at,
            )
        ),
        _pass_note(position, opening) or Text("{side} moves first.", side=opening.turn.noun),
        Text(
            "The game is unrated, and **everyone in <#{channel}> will see this position**.",
            channel=place.card_channel_id,
        ),
    )
    usual = await matches.usual_clock(request.host.db, place.guild_id)
    screen = Screen(text, rows=challenge_setup.rows(source.id, at, chosen, opponent, usual))
    await request.show(with_board(request.player, screen, Scene(opening), chosen.side))


@handles(controls.POST_CHALLENGE)
async def post_challenge(request: Request, match_id: int, at: int, choices: str) -> None:
    source, position = await _position_in(request, match_id, at)
    place, chosen = await _place_for(request, source), Choices.read(choices)
    control = PRESETS.get(chosen.clock) or await matches.usual_clock(
        request.host.db, place.guild_id
    )
    terms = Terms(opening_at(position), control, chosen.side)
    opponent = await _invited(request, chosen)
    match = await challenges.propose(request.host, request.player, opponent, terms, place)
    back = controls.VIEW.labelled(Text("Back")).button(source.id, at, "S")
    where = Text("Its card is in <#{channel}>.", channel=place.card_channel_id)
    text = lines(sentences(cards.is_out(match), where), await still_away(request))
    await request.show(Screen(text, rows=[[back]]))


async def _place_for(request: Request, source: Match) -> Place:
    """The card shows the position, so it may go only where that could be shared."""
    place = await placing.place_outside_a_game(request)
    access.require_able_to_share(request, source, place.room_id)
    return place


async def _invited(request: Request, chosen: Choices) -> Player | None:
    return (
        None if chosen.opponent == ANYONE else await members.member_here(request, chosen.opponent)
    )


async def _position_in(request: Request, match_id: int, at: int) -> tuple[Match, Position]:
    match = await access.find_started(request, match_id)
    if match.status is not Status.OVER:
        raise Refusal(Text("Game #{number} isn't over. Start from it once it is.", number=match.id))
    played = await moves.between(request.host.db, match.id, at, at)
    if not played:
        raise Refusal(Text("That move is no longer in the game. Open /board and pick again."))
    return match, match.position.with_text(played[0].position)


def _pass_note(position: Position, opening: Position) -> Text | None:
    if opening == position:
        return None
    return Text(
        "{side} must pass there, so {other} begins.",
        side=position.turn.noun,
        other=opening.turn.noun,
    )
