"""/tournament, up to the posting of a new one's card."""

import json
from dataclasses import astuple
from datetime import timedelta, timezone
from functools import partial
from typing import Annotated

from discord import app_commands

import provoco_engine
from provoco.base.rules.players import as_name
from provoco.base.rules.servers import DEFAULT_CLOCK
from provoco.base.store import lines as kept
from provoco.chat.requests import actors
from provoco.chat.requests.commands import GameOptions, Option, command
from provoco.chat.requests.request import Request
from provoco.chat.requests.router import handles
from provoco.chat.screens import markdown
from provoco.chat.screens.common import question
from provoco.chat.screens.markdown import lines
from provoco.chat.screens.screen import Screen
from provoco.features.tournament import actions, controls, panels
from provoco.features.tournament.rules import tournaments as decisions
from provoco.features.tournament.rules.dates import read_start
from provoco.features.tournament.rules.tournaments import (
    MOST,
    USUAL_AT_ONCE,
    Tournament,
)
from provoco.match.actions.lines import keep_line
from provoco.match.panels import options, placing
from provoco.match.rules.clock_reader import read_control
from provoco.match.rules.clocks import PRESETS, TimeControl
from provoco.match.store import matches
from provoco_engine import Side
from provoco_engine.errors import Refusal
from provoco_engine.text import Text


@command("tournament", Text("Create a round robin, or list this server's"), server_only=True)
async def tournament_command(
    request: Request,
    game: Annotated[str | None, options.GAME_TO_PLAY] = None,
    name: Annotated[str, Option(Text("What to call it"))] = "",
    clock: Annotated[
        str | None,
        Option(
            Text("fast, daily, relaxed or slow, or your own from 24 hours up"),
            complete=options.clock_completer(lambda control: control.by_correspondence),
        ),
    ] = None,
    double: Annotated[
        bool, Option(Text("Play everyone twice, once with each colour (no)"))
    ] = False,
    starts: Annotated[
        str | None,
        Option(
            Text(
                "Like 2 days, tomorrow 18:00 (UTC) or tomorrow 8pm JST. "
                "Leave it out to start by hand"
            )
        ),
    ] = None,
    at_once: Annotated[
        app_commands.Range[int, 1, 2 * (MOST - 1)],
        Option(Text("The most games that a player has at a time ({usual})", usual=USUAL_AT_ONCE)),
    ] = USUAL_AT_ONCE,
    *,
    rules: GameOptions,
    commentary: options.Commentary = None,
) -> None:
    if game is None:
        if (
            name
            or clock
            or double
            or starts
            or at_once != USUAL_AT_ONCE
            or rules
            or commentary is not None
        ):
            raise Refusal(
                Text("To create a tournament, pick its game as well. To list them, name nothing.")
            )
        await panels.show_unfinished(request)
        return
    place = await placing.place_for_competition(request, game)
    control = (
        read_control(clock) if clock else await matches.usual_clock(request.host.db, place.guild_id)
    )
    control = control if clock or control.by_correspondence else PRESETS[DEFAULT_CLOCK]
    opening = provoco_engine.start(game, **rules)
    tournament = Tournament(
        0,
        as_name(name),
        request.player,
        place,
        opening,
        control,
        double,
        at_once,
        commentary=commentary is not False,
    )
    decisions.check(tournament)
    if not starts:
        await _create(request, tournament, None)
        return
    read = partial(read_start, starts, request.now.wall)
    start = await request.host.workers.run(request.player, read)
    starts_at = start.timestamp()
    terms = (
        game,
        rules,
        tournament.name,
        astuple(control),
        double,
        at_once,
        starts_at,
        tournament.commentary,
    )
    asked = Text(
        "It would start on **{date}** ({when}), by your own clock. I read it as {time}. "
        "Is that right? If not, use /tournament again, with a zone such as UTC+5:30.",
        time=f"{start:%H:%M} {timezone(start.utcoffset() or timedelta())}",
        date=markdown.date(starts_at),
        when=markdown.ago(starts_at),
    )
    confirm = controls.POST_TOURNAMENT.button(await keep_line(request.host, json.dumps(terms)))
    await request.show(question(asked, confirm))


@handles(controls.POST_TOURNAMENT)
async def post(request: Request, draft_key: str) -> None:
    if not (draft := await kept.find(request.host.db, draft_key)):
        raise Refusal(actions.NO_DRAFT)
    game, rules, name, clock, double, at_once, starts_at, commentary = json.loads(draft)
    if starts_at <= request.now.wall:
        raise Refusal(Text("That time has passed. Use /tournament again."))
    place, opening = (
        await placing.place_for_competition(request, game),
        provoco_engine.start(game, **rules),
    )
    terms = opening, TimeControl(*clock), double, at_once, starts_at, commentary
    await _create(request, Tournament(0, name, request.player, place, *terms), draft_key)


async def _create(request: Request, tournament: Tournament, draft_key: str | None) -> None:
    tournament = await actions.create(
        request.host, tournament, await actors.actor(request), draft_key
    )
    news = Text("Your tournament's card is on its way. Press Join to play in it too.")
    buttons, variant = [controls.JOIN.button(tournament.id)], tournament.opening.variant
    lead = variant.game.whites_lead
    if lead and not (tournament.double or variant.unusual_options):
        advice = Text(
            "{game} favours {side}, so it's fairer to play everyone twice, once with each colour.",
            game=variant.title,
            side=(Side.WHITE if lead > 0 else Side.BLACK).noun,
        )
        news, buttons = lines(advice, news), [*buttons, controls.DOUBLE.button(tournament.id)]
    await request.show(Screen(news, rows=[buttons]))
