"""/games, and continuing a game from it."""

import contextlib

import discord
from discord import app_commands

from provoco.core.match import Hold, Match, Status
from provoco.core.places import place_of
from provoco.core.players import Player
from provoco.core.times import Now
from provoco.host import places
from provoco.store import matches, players
from provoco.ui.delivery.failures import DISCORD_ERRORS
from provoco.ui.interactions import access
from provoco.ui.interactions.commands import command
from provoco.ui.interactions.request import Request, person
from provoco.ui.interactions.router import handles
from provoco.ui.messages import controls, wording
from provoco.ui.messages.paging import game_picker, in_rows, page_of
from provoco.ui.messages.screen import Control, Screen
from provoco.ui.panels import game_panel

RECENT = 5


@command("games", "List your games, those waiting for you first")
@app_commands.describe(player="Someone else, to list their games on this server")
async def games(request: Request, player: discord.User | None = None) -> None:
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
    await request.show(f"{wording.title(match)} goes on here. Look out for its new board.")
    if card_id := (was := place_of(match)).card_id:
        signpost = Screen(f"**{wording.link(moved)}** has moved to another channel.")
        with contextlib.suppress(*DISCORD_ERRORS):  # The old card may be out of reach too.
            await request.services.api.edit(was.home_id, card_id, signpost)


async def _list(request: Request, whose: Player, page: int) -> Screen:
    db, now = request.host.db, request.now
    found = await matches.of_player(db, whose, Status.PLAYING)
    found.sort(key=lambda match: (not match.waits_for(whose), wording.deadline(match, now)))
    found += await matches.of_player(db, whose, Status.CHALLENGE)
    found += await matches.of_player(db, whose, Status.OVER, limit=RECENT)
    found = [match for match in found if access.may_watch(request, match)]
    own = whose.user_id == request.player.user_id
    if not found:
        who = "You have" if own else f"{wording.name(whose)} has"
        return Screen(f"{who} no games to show. Start one with /challenge.")
    shown, buttons = page_of(
        found, page, lambda label, to: controls.GAMES_PAGE.labelled(label).button(whose.id, to)
    )
    heading = "### Your games" if own else f"### {wording.name(whose)}'s games"
    text = wording.lines(heading, *(_entry(match, whose, own, now) for match in shown))
    stranded: list[Control] = [
        controls.CONTINUE.labelled(f"Continue #{match.id} here").button(match.id)
        for match in shown
        if _is_stranded(match) and place_of(match).guild_id == request.interaction.guild_id
    ]
    challenges: list[Control] = [
        controls.WITHDRAW.labelled(f"Withdraw #{match.id}").button(match.id)
        for match in shown
        if own and match.status is Status.CHALLENGE and match.side_of(whose) is match.challenger
    ]
    next_game = await game_panel.next_game_button(request) if own else []
    return Screen(
        text, rows=[[*next_game, *buttons], *in_rows(stranded + challenges), game_picker(shown)]
    )


def _is_stranded(match: Match) -> bool:
    return Hold.PLACE in match.holds


def _entry(match: Match, whose: Player, own: bool, now: Now) -> str:
    side = match.side_of(whose)
    assert side is not None
    opponent = match.seat(side.other)
    start = f"- {wording.link(match)} against {wording.name(opponent) if opponent else 'anyone'}"
    if match.status is Status.CHALLENGE:
        return f"{start}: not accepted yet"
    if match.result:
        return f"{start}. {wording.verdict(match)}"
    mover = (
        "**your move**"
        if own and match.waits_for(whose)
        else f"{match.position.turn.label} to move"
    )
    if _is_stranded(match):
        return f"{start}: **needs a channel**. Continue it from one on its server"
    if match.holds:
        return f"{start}: {mover}, clocks stopped"
    due = f", due {wording.ago(wording.deadline(match, now))}" if match.clock.control.timed else ""
    return f"{start}: {mover}{due}"
