"""A new game from a position of a finished or imported one."""

import contextlib

import discord

from provoco.core.challenges import Terms, opening_at
from provoco.core.clocks import PRESETS
from provoco.core.match import Match, Place, Status
from provoco.core.players import Player
from provoco.core.practice import DEFAULT_LEVEL
from provoco.host import challenges
from provoco.render.scene import Scene
from provoco.store import matches, moves, servers
from provoco.ui.interactions import access
from provoco.ui.interactions.request import Request, person
from provoco.ui.interactions.router import handles
from provoco.ui.interactions.still_away import still_away
from provoco.ui.messages import cards, controls, wording
from provoco.ui.messages.actions import MAX_OPTIONS
from provoco.ui.messages.markdown import heading, lines, sentences
from provoco.ui.messages.private_board import with_board
from provoco.ui.messages.screen import Screen
from provoco.ui.panels import challenge_setup, game_panel
from provoco.ui.panels.challenge_setup import Choices
from provoco_engine import Position, Side
from provoco_engine.errors import Refusal
from provoco_engine.text import Text


@handles(controls.PLAY_FROM)
async def play_from(request: Request, match_id: int, at: int) -> None:
    source, position = await _position_in(request, match_id, at)
    opening, side = opening_at(position), position.turn
    await access.require_help_allowed(request, position, opening)
    match = await _untouched_practice(request, opening, side)
    if match is None:
        level = source.level or DEFAULT_LEVEL
        match = await request.services.computer.begin(request.player, opening, side, level)
    note = Text(
        "You play {side}, from {game} after move {number}.",
        side=side.noun,
        game=wording.title(source),
        number=at,
    )
    await game_panel.show_game(request, match, sentences(note, _pass_note(position, opening)))


@handles(controls.CHALLENGE_FROM)
async def set_up_challenge(request: Request, match_id: int, at: int, _tag: str) -> None:
    source, position = await _position_in(request, match_id, at)
    opening, place = opening_at(position), await _place_for(request, source)
    chosen = Choices.read(request.picked) if request.picked else Choices(position.turn)
    text = lines(
        heading(
            Text(
                "A challenge from {game}, after move {number}",
                game=wording.title(source),
                number=at,
            )
        ),
        _pass_note(position, opening) or Text("{side} moves first.", side=opening.turn.noun),
        Text("The game is unrated, and **everyone in this channel will see this position**."),
    )
    opponents = await _opponents(request, source)
    usual = await servers.usual_clock(request.host.db, place.guild_id)
    screen = Screen(text, rows=challenge_setup.rows(source.id, at, chosen, opponents, usual))
    await request.show(with_board(request.player, screen, Scene(opening), chosen.side))


@handles(controls.POST_CHALLENGE)
async def post_challenge(request: Request, match_id: int, at: int, choices: str) -> None:
    source, position = await _position_in(request, match_id, at)
    place, chosen = await _place_for(request, source), Choices.read(choices)
    control = PRESETS.get(chosen.clock) or await servers.usual_clock(
        request.host.db, place.guild_id
    )
    terms = Terms(opening_at(position), control, chosen.side)
    opponent = await _invited(request, source, chosen) if chosen.opponent_id else None
    match = await challenges.propose_once(request.host, request.player, opponent, terms, place)
    back = controls.VIEW.labelled(Text("Back")).button(source.id, at, "S")
    await request.show(Screen(lines(cards.is_out(match), await still_away(request)), rows=[[back]]))


async def _place_for(request: Request, source: Match) -> Place:
    """The card shows the position, so it may go only where that could be shared."""
    access.require_able_to_share(request, source)
    return await access.place_here(request)


async def _opponents(request: Request, source: Match) -> list[Player]:
    """The game's own players, then those whom this person has lately met on this server."""
    db, me = request.host.db, request.player
    met = await matches.by_urgency(db, me) + await matches.latest_endings(db, me, MAX_OPTIONS)
    people = {
        player.id: player
        for match in (source, *met)
        if match.place and match.place.guild_id == request.interaction.guild_id
        for player in map(match.player, Side)
        if player.user_id and player.id != me.id
    }
    return list(people.values())[: MAX_OPTIONS - 1]


async def _invited(request: Request, source: Match, chosen: Choices) -> Player:
    guild = request.interaction.guild
    for each in await _opponents(request, source):
        if guild and each.user_id and each.id == chosen.opponent_id:
            with contextlib.suppress(discord.NotFound):
                member = await guild.fetch_member(each.user_id)
                access.require_able_to_play(request, member)
                return person(member)
    raise Refusal(Text("I can't find that player here any more. Pick another, or anyone."))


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
