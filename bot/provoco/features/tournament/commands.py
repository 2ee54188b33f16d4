"""/tournament, and the buttons on its card."""

import json
from dataclasses import astuple, replace
from datetime import timedelta, timezone
from functools import partial
from typing import Annotated

from discord import app_commands

import provoco_engine
from provoco.base.rules.counted_actions import CountedAction
from provoco.base.rules.players import as_name
from provoco.base.rules.powers import Power
from provoco.base.rules.servers import DEFAULT_CLOCK
from provoco.base.store import counted_actions
from provoco.base.store import lines as kept
from provoco.chat.delivery import venues
from provoco.chat.requests import actors, members
from provoco.chat.requests.commands import GameOptions, Option, command
from provoco.chat.requests.request import Request
from provoco.chat.requests.router import handles
from provoco.chat.screens import markdown
from provoco.chat.screens.common import out_of_sight, question
from provoco.chat.screens.controls import Control, MemberSelect, SelectOption
from provoco.chat.screens.markdown import bullet, heading, lines, sentences
from provoco.chat.screens.paging import page_of
from provoco.chat.screens.screen import Screen
from provoco.competition import actions as competition_actions
from provoco.competition import controls as competition_controls
from provoco.features.tournament import actions, controls, screens, store
from provoco.features.tournament.rules import tournaments as decisions
from provoco.features.tournament.rules.dates import read_start
from provoco.features.tournament.rules.tournaments import (
    MOST,
    USUAL_AT_ONCE,
    Stage,
    Tournament,
    TournamentCompetition,
)
from provoco.match.actions.lines import keep_line
from provoco.match.panels import access, downloads, options, placing
from provoco.match.rules.clock_reader import read_control
from provoco.match.rules.clocks import PRESETS, TimeControl
from provoco.match.rules.competition import Competition
from provoco.match.screens import wording
from provoco.match.store import archive, matches
from provoco_engine import Side
from provoco_engine.errors import Refusal
from provoco_engine.text import Plural, Text, Words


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
        await _list(request)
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


@handles(controls.DOUBLE)
async def make_double(request: Request, tournament_id: int) -> None:
    actor = await actors.actor(request, (await _find(request, tournament_id)).place)
    await actions.make_double(request.host, tournament_id, actor)
    await show_card(request, tournament_id)


@handles(controls.TOURNAMENT)
async def open_card(request: Request) -> None:
    await show_card(request, int(request.picked))


@handles(controls.SHOW_TOURNAMENT)
async def show_card(request: Request, tournament_id: int) -> None:
    """Show a private copy of the card, which also serves if the real one has been deleted."""
    tournament = await _find(request, tournament_id, even_unseen=True)
    if not await members.may_see(request, tournament.place):
        ways_out = await _ways_out(request, tournament)
        await request.show(out_of_sight(_number_of(tournament), rows=[ways_out]))
        return
    card = screens.card(tournament)
    await request.show(replace(card, text=lines(heading(screens.title(tournament)), card.text)))


@handles(controls.JOIN)
async def join(request: Request, tournament_id: int) -> None:
    place = (await _find(request, tournament_id)).place
    choices = await venues.for_games(
        request.host.db, request.services.api.guild(place.guild_id), place
    )
    if why := await placing.why_shut_out(choices, request.player):
        raise Refusal(why)
    await actions.join(request.host, tournament_id, request.player)
    await request.show(Text("You're in. I'll ping you when it's your move."))


@handles(controls.LEAVE)
async def leave(request: Request, tournament_id: int, sure: int) -> None:
    tournament = await _find(request, tournament_id, even_unseen=True)
    decisions.leave(tournament, request.player)  # so that a refusal comes before the question
    if sure or tournament.stage is Stage.OPEN:
        await actions.leave(request.host, tournament_id, request.player, request.now)
        await request.show(Text("You've left that tournament. See /tournament for others."))
    else:
        asked = Text("Withdraw? You'll lose your games under way, and those still to come.")
        withdraw = controls.LEAVE.labelled(Text("Withdraw", context="from a tournament"))
        back = controls.SHOW_TOURNAMENT.button(tournament_id)
        await request.show(question(asked, withdraw.button(tournament_id, 1), back))


@handles(controls.START)
async def ask_before_starting(request: Request, tournament_id: int) -> None:
    tournament = await _find(request, tournament_id)
    decisions.start(tournament, await actors.actor(request, tournament.place))  # for any refusal
    asked = Text(
        "Start with {count} players? Nobody can join after that.", count=len(tournament.entrants)
    )
    back = controls.SHOW_TOURNAMENT.button(tournament_id)
    await request.show(question(asked, controls.START_NOW.button(tournament_id), back))


@handles(controls.START_NOW)
async def start_now(request: Request, tournament_id: int) -> None:
    tournament = await _find(request, tournament_id)
    subject, actor = tournament.competition.subject, await actors.actor(request, tournament.place)
    await actions.start(request.host, tournament_id, actor)
    news = Text("It has started. Each game gets a thread, and Games leads to them all.")
    await request.show(
        Screen(news, rows=[[competition_controls.COMPETITION_GAMES.button(*subject, 0)]])
    )


@handles(controls.ENTRANTS)
async def list_entrants(request: Request, tournament_id: int) -> None:
    tournament = await _find(request, tournament_id)
    actor, rows = await actors.actor(request, tournament.place), []
    if entrants := decisions.removable(tournament, actor):
        choices = [SelectOption(label=each.label, value=str(each.id)) for each in entrants]
        rows.append([controls.PICK_ENTRANT.select(choices, tournament_id)])
    removal = CountedAction.WAS_REMOVED, tournament.competition.subject, request.now.wall
    may_lift = tournament.stage is Stage.OPEN and actor.may(Power.LIFT_REMOVAL)
    if may_lift and await counted_actions.any_in_force(request.host.db, *removal):
        picker = controls.READMIT_ENTRANT
        rows.append([MemberSelect(picker.id(tournament_id), picker.label, None)])
    if not rows:
        raise Refusal(Text("Nobody else is in it, so there's nothing to do."))
    rows.append([controls.SHOW_TOURNAMENT.button(tournament_id)])
    await request.show(Screen(heading(screens.title(tournament)), rows=rows))


@handles(controls.READMIT_ENTRANT)
async def readmit(request: Request, tournament_id: int) -> None:
    tournament, player = (
        await _find(request, tournament_id),
        request.with_user_id(int(request.picked)),
    )
    actor = await actors.actor(request, tournament.place)
    await competition_actions.lift_removal(
        request.host, tournament.competition.subject, player, actor
    )
    news = Text("{player} may join again.", player=wording.mention(player))
    if tournament.stage is not Stage.OPEN:
        news = Text("It's too late for anyone to join that tournament.")
    await request.show(Screen(news, rows=[[controls.SHOW_TOURNAMENT.button(tournament_id)]]))


@handles(controls.PICK_ENTRANT)
async def ask_before_removing(request: Request, tournament_id: int) -> None:
    tournament = await _find(request, tournament_id)
    actor = await actors.actor(request, tournament.place)
    entrant = decisions.to_remove(tournament, int(request.picked), actor)
    cost = Text(
        "They lose their games under way, as if they had resigned, and forfeit the rest. "
        "I'll announce that you did it."
    )
    if tournament.stage is Stage.OPEN:
        is_final = actor.may(Power.LIFT_REMOVAL)
        cost = (
            Text("They can't rejoin unless a moderator lets them back.")
            if is_final
            else Text("They may join again.")
        )
    asked = sentences(Text("Remove {player}?", player=entrant.label), cost)
    remove = controls.REMOVE_ENTRANT.button(tournament_id, entrant.id)
    await request.show(question(asked, remove, controls.SHOW_TOURNAMENT.button(tournament_id)))


@handles(controls.REMOVE_ENTRANT)
async def remove(request: Request, tournament_id: int, entrant_id: int) -> None:
    actor = await actors.actor(request, (await _find(request, tournament_id)).place)
    entrant = await actions.remove(request.host, tournament_id, entrant_id, actor)
    news = Text("{player} is out of the tournament.", player=entrant.label)
    await request.show(Screen(news, rows=[[controls.SHOW_TOURNAMENT.button(tournament_id)]]))


@handles(controls.CALL_OFF)
async def call_off(request: Request, tournament_id: int, sure: int) -> None:
    is_moderator = await actors.may(request, Power.CLOSE_UNSEEN)
    tournament = await _find(request, tournament_id, even_unseen=is_moderator)
    actor = await actors.actor(request, tournament.place)
    if sure:
        await actions.call_off(request.host, tournament_id, actor)
        await request.show(Text("It's called off. Start another with /tournament."))
        return
    decisions.call_off(tournament, actor)  # so that a refusal comes first
    asked = Text(
        "Call it off? I'll tell its players that you did. "
        "Any games under way go on as ordinary games."
    )
    back = controls.SHOW_TOURNAMENT.button(tournament_id)
    await request.show(question(asked, controls.CALL_OFF.button(tournament_id, 1), back))


@handles(controls.PAST_TOURNAMENTS)
async def list_finished(request: Request, page: int) -> None:
    ids, buttons = page_of(
        await _finished(request),
        page,
        lambda label, to: controls.PAST_TOURNAMENTS.labelled(label).button(to),
    )
    found = [await store.get(request.host.db, each) for each in ids]
    entries = [bullet(screens.summary(each)) for each in found]
    text = lines(
        heading(Text("Finished tournaments")),
        *entries or [Text("To create one, use /tournament and pick a game.")],
    )
    await request.show(Screen(text, rows=[buttons, _picker(request, found)]))


@handles(controls.DOWNLOAD_TOURNAMENT)
async def download(request: Request, tournament_id: int) -> None:
    tournament, audience = await _find(request, tournament_id), await access.audience(request)
    games = await archive.of_competition(request.host.db, audience, tournament.competition)
    await downloads.send(request, f"tournament-{tournament.id}", games)


async def _find(request: Request, tournament_id: int, even_unseen: bool = False) -> Tournament:
    """Load a tournament that the asker may see or, with `even_unseen`, may leave or call off."""
    tournament = await store.get(request.host.db, tournament_id)
    if not (
        await members.may_see(request, tournament.place)
        or (even_unseen and await _ways_out(request, tournament))
    ):
        raise Refusal(Text("That tournament is elsewhere. Use /tournament to see this server's."))
    return tournament


async def _ways_out(request: Request, tournament: Tournament) -> list[Control]:
    """The buttons for someone who can't see it: Leave for a player, Call off for a moderator."""
    buttons = []
    if any(each.id == request.player.id for each in tournament.still_in):
        buttons.append(controls.LEAVE.button(tournament.id, 0))
    if await actors.may(request, Power.CLOSE_UNSEEN, tournament.place):
        buttons.append(controls.CALL_OFF.button(tournament.id, 0))
    return [] if tournament.is_finished else buttons


async def _list(request: Request) -> None:
    db = request.host.db
    found = [
        await store.get(db, each)
        for each in await store.unfinished_on_server(db, members.server_id(request))
    ]
    found = [
        each
        for each in found
        if members.can_view(request, each.place) or await _ways_out(request, each)
    ]
    entries = [bullet(_entry(request, each)) for each in found]
    advice = Text("To create one, use /tournament and pick a game.")
    text = lines(heading(Text("Tournaments")), *entries or [Text("None is on now.")], advice)
    past = [controls.PAST_TOURNAMENTS.button(0)] if await _finished(request) else []
    await request.show(Screen(text, rows=[_picker(request, found), past]))


async def _finished(request: Request) -> list[int]:
    places = await store.finished_on_server(request.host.db, members.server_id(request))
    return [number for number, place in places.items() if members.can_view(request, place)]


def _picker(request: Request, found: list[Tournament]) -> list[Control]:
    def label(tournament: Tournament) -> Words:
        is_seen = members.can_view(request, tournament.place)
        return screens.title(tournament) if is_seen else _number_of(tournament)

    choices = [SelectOption(label=label(each), value=str(each.id)) for each in found]
    return [controls.TOURNAMENT.select(choices)] if choices else []


def _entry(request: Request, tournament: Tournament) -> Text:
    if not members.can_view(request, tournament.place):
        return Text(
            "{tournament}: in a channel that you can't see", tournament=_number_of(tournament)
        )
    stage = Text("open") if tournament.stage is Stage.OPEN else Text("running")
    return Plural(
        "{tournament}: {stage}, {count} player",
        "{tournament}: {stage}, {count} players",
        count=len(tournament.entrants),
        tournament=screens.link(tournament),
        stage=stage,
    )


def _number_of(tournament: Tournament) -> Text:
    return Text("Tournament {number}", number=tournament.id)


async def back_button(_: Request, competition: Competition) -> Control | None:
    crosstable = controls.SHOW_TOURNAMENT.labelled(Text("Crosstable")).button(competition.id)
    return crosstable if isinstance(competition, TournamentCompetition) else None
