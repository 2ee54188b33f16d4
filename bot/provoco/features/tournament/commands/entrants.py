"""Joining a tournament, leaving it, and removing someone."""

from provoco.base.rules.counted_actions import CountedAction
from provoco.base.rules.powers import Power
from provoco.base.store import counted_actions
from provoco.chat.delivery import venues
from provoco.chat.requests import actors
from provoco.chat.requests.request import Request
from provoco.chat.requests.router import handles
from provoco.chat.screens.common import question
from provoco.chat.screens.controls import MemberSelect, SelectOption
from provoco.chat.screens.markdown import heading, sentences
from provoco.chat.screens.screen import Screen
from provoco.competition import actions as competition_actions
from provoco.features.tournament import actions, controls, panels, screens
from provoco.features.tournament.rules import tournaments as decisions
from provoco.features.tournament.rules.tournaments import (
    Stage,
)
from provoco.match.panels import placing
from provoco.match.screens import wording
from provoco_engine.errors import Refusal
from provoco_engine.text import Text


@handles(controls.JOIN)
async def join(request: Request, tournament_id: int) -> None:
    place = (await panels.find(request, tournament_id)).place
    choices = await venues.for_games(
        request.host.db, request.services.api.guild(place.guild_id), place
    )
    if why := await placing.why_shut_out(choices, request.player):
        raise Refusal(why)
    await actions.join(request.host, tournament_id, request.player)
    await request.show(Text("You're in. I'll ping you when it's your move."))


@handles(controls.LEAVE)
async def leave(request: Request, tournament_id: int, sure: int) -> None:
    tournament = await panels.find(request, tournament_id, even_unseen=True)
    decisions.leave(tournament, request.player)  # so that a refusal comes before the question
    if sure or tournament.stage is Stage.OPEN:
        await actions.leave(request.host, tournament_id, request.player, request.now)
        await request.show(Text("You've left that tournament. See /tournament for others."))
    else:
        asked = Text("Withdraw? You'll lose your games under way, and those still to come.")
        withdraw = controls.LEAVE.labelled(Text("Withdraw", context="from a tournament"))
        back = controls.SHOW_TOURNAMENT.button(tournament_id)
        await request.show(question(asked, withdraw.button(tournament_id, 1), back))


@handles(controls.ENTRANTS)
async def list_entrants(request: Request, tournament_id: int) -> None:
    tournament = await panels.find(request, tournament_id)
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
        await panels.find(request, tournament_id),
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
    tournament = await panels.find(request, tournament_id)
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
    actor = await actors.actor(request, (await panels.find(request, tournament_id)).place)
    entrant = await actions.remove(request.host, tournament_id, entrant_id, actor)
    news = Text("{player} is out of the tournament.", player=entrant.label)
    await request.show(Screen(news, rows=[[controls.SHOW_TOURNAMENT.button(tournament_id)]]))
