"""/games, and continuing a game from it."""

import contextlib
from typing import Annotated

import discord

from provoco.core.match import Hold, Match, Status
from provoco.core.places import place_of
from provoco.core.players import Player
from provoco.core.times import Now
from provoco.host import places
from provoco.store import matches, players
from provoco.ui.delivery.failures import DISCORD_ERRORS
from provoco.ui.interactions import access
from provoco.ui.interactions.commands import Option, command
from provoco.ui.interactions.request import Request, person
from provoco.ui.interactions.router import handles
from provoco.ui.messages import controls, markdown, wording
from provoco.ui.messages.actions import Control
from provoco.ui.messages.markdown import bold, bullet, heading, lines
from provoco.ui.messages.paging import game_picker, in_rows, page_of
from provoco.ui.messages.screen import Screen
from provoco.ui.panels import game_panel
from provoco_engine.text import Pattern, Text

RECENT = 5


@command("games", Text("List your games, those waiting for you first"))
async def games(
    request: Request,
    player: Annotated[
        discord.User | None, Option(Text("Someone else, to list their games on this server"))
    ] = None,
) -> None:
    whose = await players.recognise(request.host.db, person(player)) if player else request.player
    await request.show(await _list(request, whose, 0))


@handles(controls.GAMES_PAGE)
async def turn_page(request: Request, player_id: int, page: int) -> None:
    await request.show(await _list(request, await players.get(request.host.db, player_id), page))


@handles(controls.CONTINUE)
async def continue_here(request: Request, match_id: int) -> None:
    match, here = await access.find(request, match_id), await access.place_here(request)
    await access.require_players_can_see(request, match)
    moderator = access.moderates(request, place_of(match))
    moved = await places.relocate(
        request.host, match_id, request.player, moderator, here, request.now
    )
    await request.show(
        Text("{game} goes on here. Look out for its new board.", game=wording.title(match))
    )
    if card_id := (was := place_of(match)).card_id:
        signpost = Screen(
            Text("**{game}** has moved to another channel.", game=wording.link(moved))
        )
        with contextlib.suppress(*DISCORD_ERRORS):  # The old card may be out of reach too.
            await request.services.api.edit(was, was.home_id, card_id, signpost)


async def _list(request: Request, whose: Player, page: int) -> Screen:
    db, now = request.host.db, request.now
    found = await matches.of_player(db, whose, Status.PLAYING)
    found.sort(key=lambda match: (not match.waits_for(whose), wording.deadline(match, now)))
    found += await matches.of_player(db, whose, Status.CHALLENGE)
    found += await matches.of_player(db, whose, Status.OVER, limit=RECENT)
    found = [match for match in found if access.may_watch(request, match)]
    own = whose.user_id == request.player.user_id
    if not found:
        if own:
            return Screen(Text("You have no games to show. Start one with /challenge."))
        return Screen(
            Text("{player} has no games to show. Start one with /challenge.", player=whose.label)
        )
    shown, buttons = page_of(
        found, page, lambda label, to: controls.GAMES_PAGE.labelled(label).button(whose.id, to)
    )
    title = (
        heading(Text("Your games"))
        if own
        else heading(Text("{player}'s games", player=whose.label))
    )
    text = lines(title, *(bullet(_entry(match, whose, own, now)) for match in shown))
    stranded: list[Control] = [
        controls.CONTINUE.labelled(Text("Continue #{number} here", number=match.id)).button(
            match.id
        )
        for match in shown
        if _is_stranded(match) and place_of(match).guild_id == request.interaction.guild_id
    ]
    challenges: list[Control] = [
        controls.WITHDRAW.labelled(Text("Withdraw #{number}", number=match.id)).button(match.id)
        for match in shown
        if own and match.status is Status.CHALLENGE and match.side_of(whose) is match.challenger
    ]
    next_game = await game_panel.next_game_button(request) if own else []
    return Screen(
        text, rows=[[*next_game, *buttons], *in_rows(stranded + challenges), game_picker(shown)]
    )


def _is_stranded(match: Match) -> bool:
    return Hold.PLACE in match.holds


def _entry(match: Match, whose: Player, own: bool, now: Now) -> Text:
    side = match.side_of(whose)
    assert side is not None
    opponent = match.seat(side.other)
    game = Text(
        "{game} against {opponent}",
        game=wording.link(match),
        opponent=opponent.label if opponent else Text("anyone"),
    )
    if match.status is Status.CHALLENGE:
        return Text("{game}: not accepted yet", game=game)
    if match.result:
        return Text("{game}. {verdict}", game=game, verdict=wording.verdict(match))
    if _is_stranded(match):
        return Text("{game}: **needs a channel**. Continue it from one on its server", game=game)
    turn = (
        bold(Text("your move"))
        if own and match.waits_for(whose)
        else Text("{side} to move", side=match.position.turn.noun)
    )
    if match.holds:
        return Text("{game}: {turn}, clocks stopped", game=game, turn=turn)
    if match.clock.control.timed:
        return Text(
            "{game}: {turn}, due {when}",
            game=game,
            turn=turn,
            when=markdown.ago(wording.deadline(match, now)),
        )
    return Pattern("{game}: {turn}", game=game, turn=turn)
