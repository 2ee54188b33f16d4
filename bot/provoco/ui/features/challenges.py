"""/challenge, and the buttons on its card."""

from typing import Annotated

import discord

from provoco.core.challenges import (
    Terms,
    Wish,
    is_open_to_anyone,
    may_be_rated,
    require_able_to_rematch,
)
from provoco.core.clock_reader import read_control
from provoco.core.match import Status
from provoco.core.place import Place
from provoco.core.players import Player
from provoco.core.posted import Match, place_of
from provoco.host import challenges
from provoco.store import challenge_pings, matches
from provoco.ui.interactions import access, options, placing
from provoco.ui.interactions.commands import GameOptions, Option, command
from provoco.ui.interactions.request import Request
from provoco.ui.interactions.router import handles
from provoco.ui.interactions.still_away import still_away
from provoco.ui.messages import cards, controls, notices, wording
from provoco.ui.messages.markdown import lines, sentences
from provoco.ui.messages.screen import Screen
from provoco.ui.panels import waiting_challenge
from provoco_engine import Side, start
from provoco_engine.text import Text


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
    rules: GameOptions,
    rated: Annotated[
        bool | None,
        Option(Text("Whether it changes your ratings (yes, under the standard options)")),
    ] = None,
    commentary: options.Commentary = None,
) -> None:
    place = await placing.place_here(request)
    if opponent:
        access.require_able_to_play(request, opponent)
    side = None if colour == options.RANDOM else Side(colour)
    invited = request.named(opponent) if opponent else None
    control = read_control(clock) if clock else None
    wish = Wish(start(game, **rules), control, side, rated, invited, commentary)
    terms = await _terms_for(request, wish, place)
    if not await waiting_challenge.offer_if_any(request, wish, terms):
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
    opponent = await access.member_here(request, user_id) if is_direct else None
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
    await request.show(
        Text("That challenge is closed. Make your own with /challenge, or use /block.")
    )


@handles(controls.OPEN_CHALLENGE)
async def open_challenge(request: Request, game: str) -> None:
    """As /challenge with no options."""
    place, wish = await placing.place_here(request), Wish(start(game), None, None, None)
    terms = await _terms_for(request, wish, place)
    if not await waiting_challenge.offer_if_any(request, wish, terms):
        await _post(request, None, terms, place)


@handles(controls.WITHDRAW)
async def withdraw(request: Request, match_id: int) -> None:
    await access.find(request, match_id)
    await challenges.withdraw(request.host, match_id, request.player, request.now)
    await request.show(Text("Your challenge is withdrawn. Make another with /challenge."))


@handles(controls.REMATCH)
async def rematch(request: Request, match_id: int) -> None:
    old = await access.find(request, match_id)
    require_able_to_rematch(old, request.player)
    place = await placing.place_at_card(request, old)
    match = await challenges.rematch(request.host, old, request.player, place, request.now)
    if match.status is Status.PLAYING:
        news = Text("You both want a rematch. Game on in {game}!", game=wording.link(match))
    else:
        news = Text(
            "Your rematch challenge is out: {game}. Wait for an answer.", game=wording.link(match)
        )
    await _answer(request, match, news)


async def _terms_for(request: Request, wish: Wish, place: Place) -> Terms:
    """With whatever was left open filled in."""
    return Terms(
        wish.opening,
        wish.control or await matches.usual_clock(request.host.db, place.guild_id),
        colour=wish.colour or options.side_for(options.RANDOM),
        colours_drawn=wish.colour is None,
        rated=may_be_rated(wish.opening, wish.rated),
        commentary=wish.commentary is not False,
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
