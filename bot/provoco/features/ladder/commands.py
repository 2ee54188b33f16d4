"""/ladder, and the buttons on its card and its panel."""

from contextlib import suppress
from typing import Annotated

import provoco_engine
from provoco.base.rules.counted_actions import COUNTS_FOR, CountedAction
from provoco.base.rules.players import Player
from provoco.base.rules.powers import Actor, Power
from provoco.base.rules.servers import DEFAULT_CLOCK
from provoco.base.rules.times import in_words
from provoco.chat.delivery.failures import DISCORD_ERRORS
from provoco.chat.requests import actors, members
from provoco.chat.requests.commands import Option, command
from provoco.chat.requests.request import Request
from provoco.chat.requests.router import handles
from provoco.chat.screens import markdown
from provoco.chat.screens.common import question
from provoco.chat.screens.controls import Control
from provoco.chat.screens.limits import in_rows
from provoco.chat.screens.markdown import heading, lines
from provoco.chat.screens.screen import Screen
from provoco.competition import actions as competition_actions
from provoco.features.ladder import actions, controls, panels, screens, store
from provoco.features.ladder.rules import Ladder, LadderCompetition, suits
from provoco.match.panels import options, placing
from provoco.match.rules import handicaps
from provoco.match.rules.clock_reader import read_control
from provoco.match.rules.clocks import PRESETS
from provoco.match.rules.competition import Competition
from provoco.match.screens import links, wording
from provoco.match.store import matches
from provoco_engine.errors import Refusal
from provoco_engine.text import Text


@command("ladder", Text("Join once, and always have a game"), server_only=True)
async def ladder_command(
    request: Request,
    game: Annotated[
        str | None,
        Option(Text("Which game. If it has no ladder, this starts one"), options.GAME_CHOICES),
    ] = None,
    clock: Annotated[
        str | None,
        Option(
            Text("For its later games: fast, daily, relaxed or slow, or your own from 24 hours up"),
            complete=options.clock_completer(suits),
        ),
    ] = None,
    handicap: Annotated[
        bool | None, Option(Text("Whether its later games have handicaps, by the ratings (yes)"))
    ] = None,
) -> None:
    if game:
        await _open_or_start(request, game, clock, handicap)
    elif clock or handicap is not None:
        raise Refusal(Text("To change a ladder, pick its game as well."))
    else:
        await show(request, "")


@handles(links.LADDER)
async def show(request: Request, game: str) -> None:
    if found := [each for each in await panels.listed(request) if game in ("", each.game)]:
        await panels.show(request, found[0])
        return
    about = Text("A ladder keeps its members in rated games, with no organiser and no end.")
    if not await actors.may(request, Power.START):
        await request.show(
            lines(
                about, Text("There's none here for you to join yet. Ask a moderator to start one.")
            )
        )
        return
    buttons = [
        controls.START_LADDER.labelled(label).button(name)
        for name, label in options.GAME_CHOICES.items()
        if game in ("", name)
    ]
    text = lines(
        heading(Text("Start a ladder")),
        about,
        Text("There's none here for you to join yet. Pick its game."),
    )
    await request.show(Screen(text, rows=in_rows(buttons)))


@handles(controls.START_LADDER)
async def start(request: Request, game: str) -> None:
    await _open_or_start(request, game, None, None)


async def _open_or_start(
    request: Request, game: str, clock: str | None, handicap: bool | None
) -> None:
    opening = provoco_engine.start(game)
    if handicap:
        handicaps.require_steps(opening.variant)
    db, guild_id = request.host.db, members.server_id(request)
    existing = (await store.open_on_server(db, guild_id)).get(game)
    actor = await actors.actor(request)
    may_move = actor.may(Power.MANAGE_MEMBERS)
    if existing and (not may_move or await panels.venues_of(request, existing)):
        if members.can_view(request, existing.place):
            await _change_terms(request, existing, clock, handicap, actor)
        else:
            await panels.show(request, existing)
        return
    place = await placing.place_for_competition(request, game)
    if existing and not members.audiences(request).are_the_same(place, existing.place):
        note = Text(
            "It can move only to a channel that the same people can see. "
            "Or close it, and start another here."
        )
        await panels.show(request, existing, note)
        return
    usual = existing.control if existing else await matches.usual_clock(db, guild_id)
    usual = usual if suits(usual) else PRESETS[DEFAULT_CLOCK]
    control = read_control(clock) if clock else usual
    if handicap is None:
        handicap = existing.gives_handicaps if existing else bool(opening.variant.game.handicaps)
    ladder = await actions.start(request.host, place, opening, control, handicap, actor, existing)
    await request.services.outbox.caught_up(ladder.competition.subject)  # to come below its card
    if existing and existing.place.card_id:
        with suppress(*DISCORD_ERRORS):  # That card would only go out of date.
            await request.services.api.delete(
                existing.place.card_channel_id, existing.place.card_id
            )
    is_here = ladder.place.parent_id == place.parent_id  # Someone else may have been quicker.
    note = Text("It has moved here.") if existing else Text("It's open! Press Join to play on it.")
    await panels.show(request, await _find(request, ladder.id), note if is_here else None)


async def _change_terms(
    request: Request, ladder: Ladder, clock: str | None, handicap: bool | None, actor: Actor
) -> None:
    control = read_control(clock) if clock else ladder.control
    handicap = ladder.gives_handicaps if handicap is None else handicap
    power = await actions.power_to_close(request.host.db, ladder)
    if (control, handicap) == (ladder.control, ladder.gives_handicaps):
        note = None
    elif actor.towards(ladder.starter_id).may(power):
        ladder = await actions.set_terms(request.host, ladder.id, control, handicap)
        note = Text("That's changed for its later games.")
    else:
        note = Text("It's already running, and stays as it is. A moderator can change it.")
    await panels.show(request, ladder, note)


@handles(controls.JOIN_LADDER)
async def join(request: Request, ladder_id: int) -> None:
    ladder = await _seen(request, ladder_id)
    if obstacle := await panels.obstacle(request, ladder):
        raise Refusal(obstacle)
    is_new = await actions.join(request.host, ladder_id, await actors.actor(request, ladder.place))
    note = Text("You're on the ladder.") if is_new else Text("You're already on the ladder.")
    await panels.show(request, ladder, note)


@handles(controls.LEAVE_LADDER)
async def leave(request: Request, ladder_id: int) -> None:
    ladder = await _find(request, ladder_id)
    if await actions.leave(request.host, ladder, request.player):
        note = Text("You've left the ladder. Any games under way go on.")
    else:
        note = Text("You're not on the ladder.")
    await panels.show(request, ladder, note)


@handles(controls.GAMES_AT_ONCE)
async def set_at_once(request: Request, ladder_id: int) -> None:
    ladder = await _seen(request, ladder_id)
    await actions.set_at_once(request.host, ladder, request.player, int(request.picked))
    await panels.show(request, ladder)


@handles(controls.REMOVE_MEMBER)
async def ask_before_removing(request: Request, ladder_id: int) -> None:
    ladder, user_id = await _seen(request, ladder_id), int(request.picked)
    (await actors.actor(request, ladder.place)).require(Power.MANAGE_MEMBERS)
    if await _removed_until(request, ladder, player := request.with_user_id(user_id)):
        await remove(request, ladder_id, user_id)  # which offers to let them back
        return
    asked = Text(
        "Keep {player} off the ladder for {time}? If they're on it, I'll tell them that you did.",
        player=wording.mention(player),
        time=in_words(COUNTS_FOR[CountedAction.WAS_REMOVED]),
    )
    yes = controls.REMOVE_MEMBER_NOW.button(ladder.id, user_id)
    await request.show(question(asked, yes, _back(ladder)))


async def _removed_until(request: Request, ladder: Ladder, player: Player) -> float:
    host, subject = request.host, ladder.competition.subject
    return await competition_actions.removed_until(host.db, subject, player, host.now().wall)


@handles(controls.REMOVE_MEMBER_NOW)
async def remove(request: Request, ladder_id: int, user_id: int) -> None:
    ladder = await _seen(request, ladder_id)
    actor, player = await actors.actor(request, ladder.place), request.with_user_id(user_id)
    actor.require(Power.MANAGE_MEMBERS)
    if not await _removed_until(request, ladder, player):
        await actions.remove(request.host, ladder, player, actor)
    until = markdown.date(await _removed_until(request, ladder, player))
    news = Text(
        "{player} is off the ladder until {date}.", player=wording.mention(player), date=until
    )
    buttons = [controls.READMIT_MEMBER.button(ladder.id, user_id), _back(ladder)]
    await request.show(Screen(news, rows=[buttons]))


@handles(controls.READMIT_MEMBER)
async def readmit(request: Request, ladder_id: int, user_id: int) -> None:
    ladder, player = await _seen(request, ladder_id), request.with_user_id(user_id)
    actor = await actors.actor(request, ladder.place)
    await competition_actions.lift_removal(request.host, ladder.competition.subject, player, actor)
    await panels.show(
        request, ladder, Text("{player} may join again.", player=wording.mention(player))
    )


@handles(controls.CLOSE_LADDER)
async def close(request: Request, ladder_id: int, sure: int) -> None:
    ladder = await _find(request, ladder_id)
    actor = await actors.actor(request, ladder.place)
    if not actor.may(Power.CLOSE_UNSEEN):
        await _seen(request, ladder_id)
    actor.towards(ladder.starter_id).require(await actions.power_to_close(request.host.db, ladder))
    if sure:
        await actions.close(request.host, ladder_id, actor)
        await request.show(Text("It's closed. Start it again with /ladder."))
        return
    asked = Text(
        "Close the {ladder}? I'll tell its members. Their games go on, and their ratings stay.",
        ladder=screens.title(ladder),
    )
    await request.show(question(asked, controls.CLOSE_LADDER.button(ladder_id, 1), _back(ladder)))


def _back(ladder: Ladder) -> Control:
    return links.LADDER.labelled(Text("Back")).button(ladder.game)


async def _find(request: Request, ladder_id: int) -> Ladder:
    ladder = await store.get(request.host.db, ladder_id)
    ladder.require_open()
    return ladder


async def _seen(request: Request, ladder_id: int) -> Ladder:
    ladder = await _find(request, ladder_id)
    if not await members.may_see(request, ladder.place):
        raise Refusal(panels.OUT_OF_SIGHT)
    return ladder


async def back_button(request: Request, competition: Competition) -> Control | None:
    if not (isinstance(competition, LadderCompetition) and request.interaction.guild_id):
        return None
    return links.LADDER.button((await store.get(request.host.db, competition.id)).game)
