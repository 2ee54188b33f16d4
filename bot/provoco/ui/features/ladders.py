"""/ladder, and the buttons on its card and its panel."""

from contextlib import suppress
from typing import Annotated

import provoco_engine
from provoco.core.clock_reader import read_control
from provoco.core.clocks import DEFAULT_CLOCK, PRESETS
from provoco.core.ladders import Ladder, suits
from provoco.host import ladders
from provoco.store import ladders as stored
from provoco.store import servers
from provoco.ui.delivery.failures import DISCORD_ERRORS
from provoco.ui.interactions import access, options, placing
from provoco.ui.interactions.commands import Option, command
from provoco.ui.interactions.request import Request
from provoco.ui.interactions.router import handles
from provoco.ui.messages import controls, ladder_cards
from provoco.ui.messages.markdown import heading, lines
from provoco.ui.messages.paging import in_rows
from provoco.ui.messages.screen import Screen
from provoco.ui.panels import ladder_panel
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
            Text("For a new ladder: fast, daily or slow, or your own from 24 hours up"),
            complete=options.complete_ladder_clock,
        ),
    ] = None,
) -> None:
    if game:
        await _open_or_start(request, game, clock)
    elif clock:
        raise Refusal(Text("To start a ladder with that clock, pick its game as well."))
    else:
        await show(request, "")


@handles(controls.LADDER)
async def show(request: Request, game: str) -> None:
    if found := [each for each in await ladder_panel.visible(request) if game in ("", each.game)]:
        await ladder_panel.show(request, found[0])
        return
    about = Text("A ladder keeps its members in rated games, with no organiser and no end.")
    if not await access.may_organise(request, access.server_id(request)):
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
    await _open_or_start(request, game, None)


async def _open_or_start(request: Request, game: str, clock: str | None) -> None:
    db, guild_id = request.host.db, access.server_id(request)
    existing = (await stored.open_on_server(db, guild_id)).get(game)
    may_move = access.manages_server(request)  # Its members would be seen by a new audience.
    if existing and (not may_move or await ladder_panel.venues_of(request, existing)):
        differs = clock and read_control(clock) != existing.control
        note = Text("It's already running, and keeps its clock.") if differs else None
        await ladder_panel.show(request, await _find(request, existing.id), note)
        return
    place = await placing.place_for_competition(request)
    usual = existing.control if existing else await servers.usual_clock(db, guild_id)
    usual = usual if suits(usual) else PRESETS[DEFAULT_CLOCK]
    control, opening = read_control(clock) if clock else usual, provoco_engine.start(game)
    ladder = await ladders.start(request.host, place, opening, control, stranded=existing)
    await request.services.outbox.caught_up(ladder.competition.subject)  # to come below its card
    if existing and existing.place.card_id:
        with suppress(*DISCORD_ERRORS):  # That card would only go out of date.
            await request.services.api.delete(
                existing.place.card_channel_id, existing.place.card_id
            )
    note = Text("It has moved here.") if existing else Text("It's open! Press Join to play on it.")
    await ladder_panel.show(request, await _find(request, ladder.id), note)


@handles(controls.JOIN_LADDER)
async def join(request: Request, ladder_id: int) -> None:
    ladder = await stored.get(request.host.db, ladder_id)
    ladder.require_open()
    # Not `_find`, since this button also comes by DM and in a game's thread.
    if obstacle := await ladder_panel.obstacle(request, ladder):
        raise Refusal(obstacle)
    is_new = await ladders.join(request.host, ladder_id, request.player)
    note = Text("You're on the ladder.") if is_new else Text("You're already on the ladder.")
    await ladder_panel.show(request, ladder, note)


@handles(controls.LEAVE_LADDER)
async def leave(request: Request, ladder_id: int) -> None:
    ladder = await _find(request, ladder_id)
    if await ladders.leave(request.host, ladder, request.player):
        note = Text("You've left the ladder. Any games under way go on.")
    else:
        note = Text("You're not on the ladder.")
    await ladder_panel.show(request, ladder, note)


@handles(controls.END_REST)
async def end_rest(request: Request, ladder_id: int) -> None:
    ladder = await _find(request, ladder_id)
    await ladders.end_rest(request.host, ladder, request.player)
    await ladder_panel.show(request, ladder)


@handles(controls.GAMES_AT_ONCE)
async def set_at_once(request: Request, ladder_id: int) -> None:
    ladder = await _find(request, ladder_id)
    await ladders.set_at_once(request.host, ladder, request.player, int(request.picked))
    await ladder_panel.show(request, ladder)


@handles(controls.REMOVE_MEMBER)
async def remove(request: Request, ladder_id: int) -> None:
    ladder = await _managed(request, ladder_id)
    player = await ladders.remove(request.host, ladder, int(request.picked))
    await ladder_panel.show(
        request, ladder, Text("{player} is off the ladder.", player=player.label)
    )


@handles(controls.CLOSE_LADDER)
async def close(request: Request, ladder_id: int, sure: int) -> None:
    ladder = await _managed(request, ladder_id)
    if sure:
        await ladders.close(request.host, ladder_id)
        await request.show(Text("It's closed. Start it again with /ladder."))
        return
    question = Text(
        "Close the {ladder}? I'll tell its members. Their games go on, and their ratings stay.",
        ladder=ladder_cards.title(ladder),
    )
    back = controls.LADDER.labelled(Text("Back")).button(ladder.game)
    await request.show(Screen(question, rows=[[controls.CLOSE_LADDER.button(ladder_id, 1), back]]))


async def _find(request: Request, ladder_id: int) -> Ladder:
    db = request.host.db
    ladder = await stored.get(db, ladder_id)
    ladder.require_open()
    if request.interaction.guild_id is None:
        if ladder not in await stored.of_player(db, request.player):
            raise Refusal(Text("You're not on that ladder. Use /ladder in its server."))
    elif ladder not in await ladder_panel.visible(request):
        raise Refusal(Text("That ladder is in a channel that you can't see. Ask a moderator."))
    return ladder


async def _managed(request: Request, ladder_id: int) -> Ladder:
    access.require_manager(request)
    return await _find(request, ladder_id)
