"""Showing a tournament, and the buttons that act on it as a whole."""

from dataclasses import replace

from provoco.base.rules.powers import Power
from provoco.chat.requests import actors, members
from provoco.chat.requests.request import Request
from provoco.chat.requests.router import handles
from provoco.chat.screens.common import out_of_sight, question
from provoco.chat.screens.controls import Control
from provoco.chat.screens.markdown import bullet, heading, lines
from provoco.chat.screens.paging import page_of
from provoco.chat.screens.screen import Screen
from provoco.competition import controls as competition_controls
from provoco.features.tournament import actions, controls, panels, screens, store
from provoco.features.tournament.rules import tournaments as decisions
from provoco.features.tournament.rules.tournaments import (
    TournamentCompetition,
)
from provoco.match.panels import access, downloads
from provoco.match.rules.competition import Competition
from provoco.match.store import archive
from provoco_engine.text import Text


@handles(controls.DOUBLE)
async def make_double(request: Request, tournament_id: int) -> None:
    actor = await actors.actor(request, (await panels.find(request, tournament_id)).place)
    await actions.make_double(request.host, tournament_id, actor)
    await show_card(request, tournament_id)


@handles(controls.TOURNAMENT)
async def open_card(request: Request) -> None:
    await show_card(request, int(request.picked))


@handles(controls.SHOW_TOURNAMENT)
async def show_card(request: Request, tournament_id: int) -> None:
    """Show a private copy of the card, which also serves if the real one has been deleted."""
    tournament = await panels.find(request, tournament_id, even_unseen=True)
    if not await members.may_see(request, tournament.place):
        buttons = await panels.ways_out(request, tournament)
        await request.show(out_of_sight(panels.number_of(tournament), rows=[buttons]))
        return
    card = screens.card(tournament)
    await request.show(replace(card, text=lines(heading(screens.title(tournament)), card.text)))


@handles(controls.START)
async def ask_before_starting(request: Request, tournament_id: int) -> None:
    tournament = await panels.find(request, tournament_id)
    decisions.start(tournament, await actors.actor(request, tournament.place))  # for any refusal
    asked = Text(
        "Start with {count} players? Nobody can join after that.", count=len(tournament.entrants)
    )
    back = controls.SHOW_TOURNAMENT.button(tournament_id)
    await request.show(question(asked, controls.START_NOW.button(tournament_id), back))


@handles(controls.START_NOW)
async def start_now(request: Request, tournament_id: int) -> None:
    tournament = await panels.find(request, tournament_id)
    subject, actor = tournament.competition.subject, await actors.actor(request, tournament.place)
    await actions.start(request.host, tournament_id, actor)
    news = Text("It has started. Each game gets a thread, and Games leads to them all.")
    await request.show(
        Screen(news, rows=[[competition_controls.COMPETITION_GAMES.button(*subject, 0)]])
    )


@handles(controls.CALL_OFF)
async def call_off(request: Request, tournament_id: int, sure: int) -> None:
    is_moderator = await actors.may(request, Power.CLOSE_UNSEEN)
    tournament = await panels.find(request, tournament_id, even_unseen=is_moderator)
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
        await panels.finished(request),
        page,
        lambda label, to: controls.PAST_TOURNAMENTS.labelled(label).button(to),
    )
    found = [await store.get(request.host.db, each) for each in ids]
    entries = [bullet(screens.summary(each)) for each in found]
    text = lines(
        heading(Text("Finished tournaments")),
        *entries or [Text("To create one, use /tournament and pick a game.")],
    )
    await request.show(Screen(text, rows=[buttons, panels.picker(request, found)]))


@handles(controls.DOWNLOAD_TOURNAMENT)
async def download(request: Request, tournament_id: int) -> None:
    tournament, audience = await panels.find(request, tournament_id), await access.audience(request)
    games = await archive.of_competition(request.host.db, audience, tournament.competition)
    await downloads.send(request, f"tournament-{tournament.id}", games)


async def back_button(_: Request, competition: Competition) -> Control | None:
    crosstable = controls.SHOW_TOURNAMENT.labelled(Text("Crosstable")).button(competition.id)
    return crosstable if isinstance(competition, TournamentCompetition) else None
