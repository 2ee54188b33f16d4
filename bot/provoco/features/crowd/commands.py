"""/crowd, and the buttons on its board and its panel."""

from contextlib import suppress
from typing import Annotated

from discord import app_commands

import provoco_engine
from provoco.base.rules.place import NoChannel
from provoco.base.rules.players import EVERYONE
from provoco.base.rules.powers import Power
from provoco.chat.delivery.failures import DISCORD_ERRORS
from provoco.chat.requests import actors, members
from provoco.chat.requests.commands import Option, command
from provoco.chat.requests.request import Request
from provoco.chat.requests.router import handles
from provoco.chat.screens.common import out_of_sight, question
from provoco.chat.screens.limits import in_rows
from provoco.chat.screens.markdown import heading, lines, sentences
from provoco.chat.screens.screen import Screen
from provoco.features.crowd import actions, controls, panels, rules, store
from provoco.features.crowd.rules import (
    MOST_HOURS,
    USUAL_HOURS,
    CrowdGame,
    is_voting,
    require_under_way,
)
from provoco.match.panels import access, game_panel, options, placing
from provoco.match.rules.match import Match, place_of
from provoco.match.screens import controls as match_controls
from provoco.match.screens import links
from provoco.match.store import matches
from provoco_engine.errors import Refusal
from provoco_engine.text import Text


@command("crowd", Text("Play the computer together, a vote a day"), server_only=True)
async def crowd_command(
    request: Request,
    game: Annotated[
        str | None,
        Option(Text("Which game. If none is under way, this starts one"), options.GAME_CHOICES),
    ] = None,
    level: Annotated[
        int | None,
        Option(
            Text("The computer's. Leave it out to go up after a win and down after a loss"),
            options.LEVEL_CHOICES,
        ),
    ] = None,
    hours: Annotated[
        app_commands.Range[int, 1, MOST_HOURS] | None,
        Option(Text("How long each vote stays open ({usual})", usual=USUAL_HOURS)),
    ] = None,
) -> None:
    if game:
        await _start(request, game, hours or USUAL_HOURS, level)
    elif level or hours:
        raise Refusal(Text("To start the crowd's game, pick its game as well."))
    else:
        await show(request)


@handles(links.CROWD)
async def show(request: Request) -> None:
    await _show(request, None)


async def _show(request: Request, note: Text | None) -> None:
    db, guild_id = request.host.db, members.server_id(request)
    if match := await actions.under_way(db, guild_id):
        if access.may_watch(request, match):
            await game_panel.show_game(request, match, note)
        else:
            await request.show(await _out_of_sight(request, match))
        return
    about = Text("The whole server plays the computer, and votes on a move a day.")
    if not await actors.may(request, Power.START):
        await request.show(lines(about, Text("None is under way. Ask a moderator to start one.")))
        return
    buttons = [
        controls.START_CROWD.labelled(label).button(name, USUAL_HOURS)
        for name, label in options.GAME_CHOICES.items()
    ]
    text = lines(heading(Text("Start the crowd's game")), about, Text("Pick its game."))
    await request.show(Screen(text, rows=in_rows(buttons)))


async def _out_of_sight(request: Request, match: Match) -> Screen:
    if await actors.may(request, Power.RULE_ON_GAME):
        way = Text("To end it, use /admin end with the number {number}.", number=match.id)
    else:
        way = Text("A moderator can end it, to make way for another.")
    only_one = Text("A server has one at a time.")
    return out_of_sight(Text("Crowd's game"), only_one, way)


@handles(controls.START_CROWD)
async def start(request: Request, game: str, hours: int) -> None:
    await _start(request, game, hours, None)


async def _start(request: Request, game: str, hours: int, level: int | None) -> None:
    match = None
    if not await actions.under_way(request.host.db, members.server_id(request)):
        place, opening = (
            await placing.place_for_organiser(request, [EVERYONE]),
            provoco_engine.start(game),
        )
        actor = await actors.actor(request)
        match = await actions.start(request.host, place, opening, level, hours, actor)
    if match is None:
        await _show(request, Text("This game is under way, and a server has one at a time."))
        return
    news = sentences(Text("It has begun."), await placing.directions(request, match))
    await request.show(Screen(news, rows=[[controls.VOTE.button(match.id)]]))


@handles(controls.VOTE)
async def vote(request: Request, match_id: int) -> None:
    """Show the votes, or go straight to proposing a move if there are none yet."""
    match = await access.find_started(request, match_id)
    if is_voting(match) and not await store.proposals(request.host.db, match):
        await panels.VoteTaps.begin(request, match)
    else:
        await game_panel.show_game(request, match)


@handles(controls.VOTE_FOR)
async def vote_for(request: Request, match_id: int, serial: int, move: str) -> None:
    async with game_panel.following_the_game(request, panels.NOT_COUNTED):
        await panels.record(request, await access.find_started(request, match_id), serial, move)
        await game_panel.show_afresh(request, match_id)


@handles(controls.PING_ME)
async def follow(request: Request, match_id: int, wanted: int) -> None:
    match = await _under_way(request, match_id)
    await actions.follow(request.host, match_id, request.player, bool(wanted))
    note = Text("I won't ping you for the crowd's game.")
    if wanted:
        note = Text("I'll ping you at each of the crowd's boards, which others there can see.")
        if thread_id := place_of(match).channel_id:
            with suppress(*DISCORD_ERRORS, NoChannel):  # The first ping adds them anyway.
                await request.services.api.add_to_thread(thread_id, request.interaction.user.id)
    await game_panel.show_afresh(request, match_id, note)


@handles(controls.CLOSE_CROWD)
async def close(request: Request, match_id: int, sure: int) -> None:
    match = await _under_way(request, match_id)
    actor = await actors.actor(request, match.place)
    if sure:
        await actions.close(request.host, match_id, actor)
        await request.show(Screen(Text("It's closed."), rows=[[links.CROWD.button()]]))
        return
    # So that a refusal comes before the question.
    rules.close(match, actor, await store.has_others(request.host.db, match), request.now)
    asked = Text("Close it for everyone, with no result? Its last post will name you.")
    yes, back = controls.CLOSE_CROWD.button(match_id, 1), match_controls.RESUME.button(match_id)
    await request.show(question(asked, yes, back))


async def _under_way(request: Request, match_id: int) -> Match:
    match = await access.find_started(request, match_id)
    if not isinstance(match.kind, CrowdGame):
        raise matches.NoSuchGame(match_id)
    require_under_way(match)
    return match
