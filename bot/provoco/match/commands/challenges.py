"""/challenge, and the buttons on its card."""

from typing import Annotated

import discord

from provoco.base.rules.place import Place
from provoco.base.rules.players import Player
from provoco.chat.requests import members
from provoco.chat.requests.commands import GameOptions, Option, command
from provoco.chat.requests.request import Request
from provoco.chat.requests.router import handles
from provoco.chat.screens.markdown import lines, sentences
from provoco.chat.screens.screen import Screen
from provoco.match.actions import challenges
from provoco.match.panels import access, options, placing, waiting_challenge
from provoco.match.panels.still_away import still_away
from provoco.match.rules import handicaps
from provoco.match.rules.challenges import (
    ChallengeRequest,
    Terms,
    is_open_to_anyone,
    may_be_rated,
    require_able_to_rematch,
)
from provoco.match.rules.clock_reader import read_control
from provoco.match.rules.handicaps import Wish
from provoco.match.rules.match import Match, place_of
from provoco.match.rules.state import Status
from provoco.match.screens import cards, controls, notices, wording
from provoco.match.store import challenge_pings, matches
from provoco_engine import Side, start
from provoco_engine.text import Text

STEPS = range(1, 6)
HANDICAPS = {
    "none": (handicaps.NONE, Text("none", context="handicap")),
    "auto": (handicaps.AUTO, Text("auto", context="handicap")),
    **{f"give {n}": (Wish(n, Side.BLACK), Text("give {step}", step=n)) for n in STEPS},
    **{f"get {n}": (Wish(n, Side.WHITE), Text("get {step}", step=n)) for n in STEPS},
}
HANDICAP = Option(
    Text("A head start for one of you, from 1 to 5. auto goes by your ratings (none)"),
    {value: label for value, (_, label) in HANDICAPS.items()},
)


@command("challenge", Text("Challenge a friend, or anyone, to a game"), server_only=True)
async def challenge(
    request: Request,
    game: Annotated[str, options.GAME_TO_PLAY],
    opponent: Annotated[
        discord.User | None, Option(Text("Leave this out to let anyone accept"))
    ] = None,
    clock: Annotated[str | None, options.CLOCK] = None,
    colour: Annotated[str, options.colour(Text("Take turns"))] = options.RANDOM,
    *,
    handicap: Annotated[str, HANDICAP] = "none",
    rules: GameOptions,
    rated: Annotated[
        bool | None,
        Option(Text("Whether it changes your ratings (yes, under the standard options)")),
    ] = None,
    commentary: options.Commentary = None,
) -> None:
    place = await placing.place_here(request)
    if opponent:
        members.require_able_to_play(request, opponent)
    wish, _ = HANDICAPS[handicap]
    opening, side = handicaps.opening_and_colour(
        wish, start(game, **rules), None if colour == options.RANDOM else Side(colour)
    )
    invited = request.named(opponent) if opponent else None
    control = read_control(clock) if clock else None
    asked = ChallengeRequest(opening, control, side, rated, invited, commentary, wish.is_auto)
    terms = await _terms_for(request, asked, place)
    if not await waiting_challenge.offer_if_any(request, asked, terms):
        await _post(request, invited, terms, place)


@handles(controls.POST_ANYWAY)
async def post_anyway(
    request: Request,
    match_id: int,
    clock: str,
    colour: str,
    rated: int,
    commentary: int,
    is_direct: int,
) -> None:
    theirs = await access.find(request, match_id)
    user_id = theirs.player(theirs.challenger).user_id
    opponent = await members.member_here(request, user_id) if is_direct else None
    terms = waiting_challenge.read_terms(theirs, clock, colour, rated, commentary)
    await _post(request, opponent, terms, await placing.place_here(request))


async def _post(request: Request, opponent: Player | None, terms: Terms, place: Place) -> None:
    match = await challenges.propose(request.host, request.player, opponent, terms, place)
    await _answer(request, match, cards.is_out(match))


@handles(controls.ACCEPT)
async def accept(request: Request, match_id: int) -> None:
    place = await placing.place_at_card(request, await access.find(request, match_id))
    pressed = request.interaction.message
    is_card = (
        pressed and not pressed.flags.ephemeral and pressed.channel.id == place.card_channel_id
    )
    card_id = pressed.id if pressed and is_card else None
    match = await challenges.accept(
        request.host, match_id, request.player, card_id, place.channel_id, request.now
    )
    side = Side.WHITE if match.player(Side.WHITE).user_id == request.player.user_id else Side.BLACK
    news = Text("Game on! You play {side}.", side=side.noun)
    await _answer(request, match, sentences(news, await placing.directions(request, match)))


@handles(controls.DECLINE)
async def decline(request: Request, match_id: int) -> None:
    await access.find(request, match_id)
    await challenges.decline(request.host, match_id, request.player, request.now)
    await request.show(Text("Declined. Make your own with /challenge, or stop theirs with /block."))


@handles(controls.OPEN_CHALLENGE)
async def open_challenge(request: Request, game: str) -> None:
    """As /challenge with no options."""
    place, asked = (
        await placing.place_here(request),
        ChallengeRequest(start(game), None, None, None),
    )
    terms = await _terms_for(request, asked, place)
    if not await waiting_challenge.offer_if_any(request, asked, terms):
        await _post(request, None, terms, place)


@handles(controls.WITHDRAW)
async def withdraw(request: Request, match_id: int) -> None:
    await access.find(request, match_id)
    await challenges.withdraw(request.host, match_id, request.player, request.now)
    await request.show(Text("Your challenge is withdrawn. Make another with /challenge."))


@handles(controls.HANDICAP_REMATCH)
async def rematch_with_a_handicap(request: Request, match_id: int) -> None:
    await _rematch(request, match_id, with_handicap=True)


@handles(controls.REMATCH)
async def rematch(request: Request, match_id: int) -> None:
    await _rematch(request, match_id, with_handicap=False)


async def _rematch(request: Request, match_id: int, with_handicap: bool) -> None:
    old = await access.find(request, match_id)
    require_able_to_rematch(old, request.player)
    place = await placing.place_at_card(request, old)
    match = await challenges.rematch(
        request.host, old, request.player, place, request.now, with_handicap
    )
    if match.status is Status.PLAYING:
        news = Text("You both want a rematch. Game on in {game}!", game=wording.link(match))
    else:
        news = Text(
            "Your rematch challenge is out: {game}. Wait for an answer.", game=wording.link(match)
        )
    await _answer(request, match, news)


async def _terms_for(request: Request, asked: ChallengeRequest, place: Place) -> Terms:
    """With whatever was left open filled in."""
    return Terms(
        asked.opening,
        asked.control or await matches.usual_clock(request.host.db, place.guild_id),
        colour=asked.colour or options.side_for(options.RANDOM),
        colours_drawn=asked.colour is None,
        rated=may_be_rated(asked.opening, asked.rated),
        commentary=asked.commentary is not False,
        auto_handicap=asked.auto_handicap,
    )


async def _answer(request: Request, match: Match, news: Text) -> None:
    """With whatever the player may not expect of this game."""
    why = cards.why_unrated(match)
    unrated = sentences(Text("Unrated game."), why) if why else None
    text = lines(news, unrated, await still_away(request))
    if match.status is not Status.CHALLENGE:
        way_in = controls.MOVE if match.waits_for(request.player) else controls.LOOK
        await request.show(Screen(text, rows=[[way_in.button(match.id)]]))
        return
    buttons, challenger = notices.solo_buttons(match), match.player(match.challenger)
    pinged = await challenge_pings.are_wanted(request.host.db, place_of(match).guild_id, challenger)
    if is_open_to_anyone(match) and not pinged:
        buttons.append(notices.challenge_pings_button(wanted=True))
    await request.show(Screen(text, rows=[buttons]))
