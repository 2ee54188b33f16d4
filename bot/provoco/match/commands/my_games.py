"""/games, and continuing a game or answering a challenge from it."""

import contextlib
from functools import partial
from itertools import islice
from typing import Annotated

import discord

from provoco.base.rules.players import Player
from provoco.base.rules.times import Now
from provoco.base.store import players
from provoco.chat.delivery.failures import DISCORD_ERRORS
from provoco.chat.requests import actors
from provoco.chat.requests.commands import Option, command
from provoco.chat.requests.request import Request
from provoco.chat.requests.router import handles
from provoco.chat.requests.sections import IN_GAMES, Section, gathered
from provoco.chat.screens import common, markdown
from provoco.chat.screens.controls import Control
from provoco.chat.screens.limits import in_rows
from provoco.chat.screens.markdown import bold, bullet, heading, lines, sentences
from provoco.chat.screens.paging import page_of
from provoco.chat.screens.screen import Screen
from provoco.match.actions import places
from provoco.match.panels import access, daily_round, placing
from provoco.match.rules.match import Match, place_of
from provoco.match.rules.state import Hold, Status
from provoco.match.screens import controls, wording
from provoco.match.screens.game_lists import game_picker
from provoco.match.store import matches
from provoco_engine import Side
from provoco_engine.text import Pattern, Text

RECENT = 5
SEARCHED = 50  # of someone else's endings, since the reader may not see them all


@command("games", Text("List your games, those waiting for you first"))
async def games(
    request: Request,
    player: Annotated[
        discord.User | None, Option(Text("Someone else, to list their games on this server"))
    ] = None,
) -> None:
    await request.show(await _list(request, request.named(player), 0))


@handles(common.MY_GAMES)
async def own_games(request: Request) -> None:
    await request.show(await _list(request, request.player, 0))


@handles(controls.GAMES_PAGE)
async def turn_page(request: Request, player_id: int, page: int) -> None:
    await request.show(
        await _list(request, await players.get_person(request.host.db, player_id), page)
    )


@handles(controls.CONTINUE)
async def continue_here(request: Request, match_id: int) -> None:
    match = await access.find(request, match_id)
    here, actor = (
        await placing.place_to_continue(request, match),
        await actors.actor(request, match.place),
    )
    moved = await places.relocate(request.host, match_id, actor, here, request.now)
    news = sentences(Text("It's on again."), await placing.directions(request, moved))
    await request.show(Screen(news, rows=[[controls.LOOK.button(match.id)]]))
    if card_id := (was := place_of(match)).card_id:
        signpost = Screen(
            Text("**{game}** has moved to another channel.", game=wording.link(moved))
        )
        with contextlib.suppress(*DISCORD_ERRORS):  # The old card may be out of reach too.
            await request.services.api.edit(was, was.card_channel_id, card_id, signpost)


async def _list(request: Request, whose: Player, page: int) -> Screen:
    own, now = whose.user_id == request.player.user_id, request.now
    found = await _in_order(request, whose, own)
    added = await gathered(IN_GAMES, request) if own else Section()
    if not found:
        if own:
            nothing = Text("You have no games to show. Start one with /challenge.")
            return Screen(
                lines(nothing, *added.lines), rows=[[*added.buttons, common.HELP.button()]]
            )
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
    text = lines(title, *added.lines, *(bullet(_entry(match, whose, own, now)) for match in shown))
    actions = [each for match in shown for each in _buttons(request, match, own)]
    next_game = await daily_round.next_game_button(request) if own else []
    return Screen(
        text,
        rows=[
            [*next_game, *buttons, *(added.buttons if added.lines else [])],
            *in_rows(actions),
            game_picker(shown),
        ],
    )


async def _in_order(request: Request, whose: Player, own: bool) -> list[Match]:
    """What waits for them, then what waits for others, then the latest endings."""
    db = request.host.db
    found = await matches.by_urgency(db, whose)
    challenges = await matches.of_player(db, whose, Status.CHALLENGE)
    found += sorted(challenges, key=lambda match: (match.expires_at, match.id))
    found.sort(key=lambda match: not (match.waits_for(whose) or _invites(match, whose)))
    ended = await matches.latest_endings(db, whose, RECENT if own else SEARCHED)
    visible = partial(access.may_watch, request)
    return [*filter(visible, found), *islice(filter(visible, ended), RECENT)]


def _buttons(request: Request, match: Match, own: bool) -> list[Control]:
    number = match.id
    if _is_stranded(match) and place_of(match).guild_id == request.interaction.guild_id:
        actions = [controls.CONTINUE.labelled(Text("Continue #{number} here", number=number))]
    elif _invites(match, request.player):
        actions = [
            controls.ACCEPT.labelled(Text("Accept #{number}", number=number)),
            controls.DECLINE.labelled(Text("Decline #{number}", number=number)),
        ]
    elif own and match.status is Status.CHALLENGE:
        actions = [controls.WITHDRAW.labelled(Text("Withdraw #{number}", number=number))]
    else:
        actions = []
    return [each.button(number) for each in actions]


def _invites(match: Match, player: Player) -> bool:
    return match.status is Status.CHALLENGE and match.side_of(player) is match.challenger.other


def _invitation(match: Match, own: bool, now: Now) -> Text:
    game, player = wording.link(match), match.player(match.challenger).label
    if not own:
        return Text("{game}: a challenge from {player}, not accepted yet", game=game, player=player)
    if match.handicap:
        game = Text(
            "{game}, with handicap {step} in {player}'s favour",
            game=game,
            step=match.handicap,
            player=match.name_of(Side.WHITE),
        )
    elif match.has_set_opening:
        game = Text("{game}, from the position on its card", game=game)
    return Text(
        "{game}: **{player} challenges you**, {rated}. Clock: {clock}. It lapses {when}",
        game=wording.with_options(game, match.position.variant),
        player=player,
        rated=Text("rated") if match.rated else Text("unrated"),
        clock=match.clock.control.words,
        when=markdown.ago(now.date_of(match.expires_at or now.uptime)),
    )


def _is_stranded(match: Match) -> bool:
    return Hold.NO_CHANNEL in match.holds


def _entry(match: Match, whose: Player, own: bool, now: Now) -> Text:
    if _invites(match, whose):
        return _invitation(match, own, now)
    side = match.side_of(whose)
    assert side is not None
    opponent = match.seat(side.other)
    game = Text(
        "{game} against {opponent}",
        game=wording.link(match),
        opponent=match.name_of(side.other) if opponent else Text("anyone"),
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
    if match.clock.deadline is None and match.holds:
        return Text("{game}: {turn}, clocks stopped", game=game, turn=turn)
    if match.clock.control.timed:
        return Text(
            "{game}: {turn}, due {when}",
            game=game,
            turn=turn,
            when=markdown.ago(wording.deadline(match, now)),
        )
    return Pattern("{game}: {turn}", game=game, turn=turn)
