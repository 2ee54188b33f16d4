"""Finds and lists tournaments, as far as the asker may see them."""

from provoco.base.rules.powers import Power
from provoco.chat.requests import actors, members
from provoco.chat.requests.request import Request
from provoco.chat.screens.controls import Control, SelectOption
from provoco.chat.screens.markdown import bullet, heading, lines
from provoco.chat.screens.screen import Screen
from provoco.features.tournament import controls, screens, store
from provoco.features.tournament.rules.tournaments import (
    Stage,
    Tournament,
)
from provoco_engine.errors import Refusal
from provoco_engine.text import Plural, Text, Words


async def find(request: Request, tournament_id: int, even_unseen: bool = False) -> Tournament:
    """Load a tournament that the asker may see or, with `even_unseen`, may leave or call off."""
    tournament = await store.get(request.host.db, tournament_id)
    if not (
        await members.may_see(request, tournament.place)
        or (even_unseen and await ways_out(request, tournament))
    ):
        raise Refusal(Text("That tournament is elsewhere. Use /tournament to see this server's."))
    return tournament


async def ways_out(request: Request, tournament: Tournament) -> list[Control]:
    """The buttons for someone who can't see it: Leave for a player, Call off for a moderator."""
    buttons = []
    if any(each.id == request.player.id for each in tournament.still_in):
        buttons.append(controls.LEAVE.button(tournament.id, 0))
    if await actors.may(request, Power.CLOSE_UNSEEN, tournament.place):
        buttons.append(controls.CALL_OFF.button(tournament.id, 0))
    return [] if tournament.is_finished else buttons


async def show_unfinished(request: Request) -> None:
    db = request.host.db
    found = [
        await store.get(db, each)
        for each in await store.unfinished_on_server(db, members.server_id(request))
    ]
    found = [
        each
        for each in found
        if members.can_view(request, each.place) or await ways_out(request, each)
    ]
    entries = [bullet(_entry(request, each)) for each in found]
    advice = Text("To create one, use /tournament and pick a game.")
    text = lines(heading(Text("Tournaments")), *entries or [Text("None is on now.")], advice)
    past = [controls.PAST_TOURNAMENTS.button(0)] if await finished(request) else []
    await request.show(Screen(text, rows=[picker(request, found), past]))


async def finished(request: Request) -> list[int]:
    places = await store.finished_on_server(request.host.db, members.server_id(request))
    return [number for number, place in places.items() if members.can_view(request, place)]


def picker(request: Request, found: list[Tournament]) -> list[Control]:
    def label(tournament: Tournament) -> Words:
        is_seen = members.can_view(request, tournament.place)
        return screens.title(tournament) if is_seen else number_of(tournament)

    choices = [SelectOption(label=label(each), value=str(each.id)) for each in found]
    return [controls.TOURNAMENT.select(choices)] if choices else []


def _entry(request: Request, tournament: Tournament) -> Text:
    if not members.can_view(request, tournament.place):
        return Text(
            "{tournament}: in a channel that you can't see", tournament=number_of(tournament)
        )
    stage = Text("open") if tournament.stage is Stage.OPEN else Text("running")
    return Plural(
        "{tournament}: {stage}, {count} player",
        "{tournament}: {stage}, {count} players",
        count=len(tournament.entrants),
        tournament=screens.link(tournament),
        stage=stage,
    )


def number_of(tournament: Tournament) -> Text:
    return Text("Tournament {number}", number=tournament.id)
