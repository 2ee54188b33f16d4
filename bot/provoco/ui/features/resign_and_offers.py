"""Resigning, and what needs the opponent's consent."""

from collections.abc import Iterator
from contextlib import contextmanager

from provoco.core.match import GameOver, Match, OfferKind
from provoco.core.offers import REPETITIONS
from provoco.core.play import both_have_moved, gift_size
from provoco.core.times import in_words
from provoco.host import play
from provoco.store import moves
from provoco.ui.interactions import access, options
from provoco.ui.interactions.commands import command
from provoco.ui.interactions.request import Request
from provoco.ui.interactions.router import handles
from provoco.ui.messages import controls, wording
from provoco.ui.messages.markdown import heading, lines
from provoco.ui.messages.screen import Screen
from provoco.ui.panels import game_panel
from provoco_engine.errors import Refusal
from provoco_engine.text import Text


@command("resign", Text("Give up a game"))
async def resign_command(request: Request, number: options.GameNumber = None) -> None:
    await ask_before_resigning(request, (await access.find(request, number)).id)


@command("draw", Text("Offer, accept or claim a draw"))
async def draw_command(request: Request, number: options.GameNumber = None) -> None:
    await draw(request, (await access.find(request, number)).id)


@command("takeback", Text("Ask to take back your last move"))
async def takeback_command(request: Request, number: options.GameNumber = None) -> None:
    await takeback(request, (await access.find(request, number)).id)


@handles(controls.MORE)
async def more(request: Request, match_id: int) -> None:
    match = await access.find(request, match_id)
    rows = [[controls.LOOK.button(match.id), controls.RULES.button(match.position.variant.name, 0)]]
    if match.side_of(request.player) and not match.result:
        gift = [controls.GIVE_TIME] if match.clock.control.timed else []
        draws = (
            [] if match.is_practice else [controls.DRAW.labelled(await _draw_label(request, match))]
        )
        actions = [*gift, controls.TAKEBACK, *draws, controls.RESIGN]
        rows.insert(0, [each.button(match.id) for each in actions])
    if match.waits_for(request.player):
        rows[-1].insert(0, controls.MOVE.button(match.id))
    text = lines(heading(wording.full_title(match)), wording.pairing(match))
    await request.show(Screen(text, rows=rows))


async def _draw_label(request: Request, match: Match) -> Text:
    """It says so when pressing it would end the game."""
    offer = match.open_offer(OfferKind.DRAW)
    if offer and offer.by is not match.side_of(request.player):
        return Text("Accept draw")
    if await moves.times_seen(request.host.db, match) >= REPETITIONS:
        return Text("Claim draw")
    return Text("Draw")


@handles(controls.RESIGN)
async def ask_before_resigning(request: Request, match_id: int) -> None:
    match = await access.find(request, match_id)
    game, opponent = wording.title(match), match.name_of(match.acting_side(request.player).other)
    if both_have_moved(match):
        question = Text("Resign {game}? {opponent} will win.", game=game, opponent=opponent)
        label = Text("Resign")
    elif match.tournament_id:
        question = Text(
            "Cancel {game}? {opponent} will get the tournament point.", game=game, opponent=opponent
        )
        label = Text("Forfeit")
    else:
        question = Text("Cancel {game}? Nobody will win or lose.", game=game)
        label = Text("Cancel game")
    buttons = [
        controls.RESIGN_NOW.labelled(label).button(match.id, match.serial),
        controls.MOVE.labelled(Text("Keep playing")).button(match.id),
    ]
    await request.show(Screen(question, rows=[buttons]))


@handles(controls.RESIGN_NOW)
async def resign(request: Request, match_id: int, serial: int) -> None:
    with _telling_the_result():
        match = await play.resign(request.host, match_id, request.player, serial, request.now)
    if match.is_practice:
        await game_panel.show_game(request, match)
    else:
        game, verdict = wording.title(match), wording.verdict(match)
        await request.show(Text("{game} is over. {verdict}", game=game, verdict=verdict))


@handles(controls.DRAW)
async def draw(request: Request, match_id: int) -> None:
    with _telling_the_result():
        match = await play.draw(request.host, match_id, request.player, request.now)
    offered = Text(
        "You've offered a draw. It stands until your opponent answers or moves. "
        "A planned reply doesn't end it."
    )
    await request.show(wording.verdict(match) if match.result else offered)


@handles(controls.TAKEBACK)
async def takeback(request: Request, match_id: int) -> None:
    match = await play.ask_takeback(request.host, match_id, request.player, request.now)
    if match.is_practice:
        await game_panel.show_game(request, match, Text("Taken back."))
        return
    await request.show(
        Text("You've asked for a takeback. It stands until it's answered or someone moves.")
    )


@handles(controls.GIVE_TIME)
async def give_time(request: Request, match_id: int) -> None:
    match = await play.give_time(request.host, match_id, request.player, request.now)
    given = Text(
        "That's kind. Your opponent has {time} more.", time=in_words(gift_size(match.clock.control))
    )
    await request.show(
        Screen(given, rows=[[controls.GIVE_TIME.labelled(Text("Give more")).button(match.id)]])
    )


@handles(controls.AGREE)
async def agree(request: Request, match_id: int, offer_id: int) -> None:
    with _telling_the_result():
        match = await play.answer(
            request.host, match_id, request.player, offer_id, True, request.now
        )
    await request.show(
        wording.verdict(match) if match.result else Text("Taken back. Play on from the new board.")
    )


@handles(controls.REFUSE)
async def refuse(request: Request, match_id: int, offer_id: int) -> None:
    await play.answer(request.host, match_id, request.player, offer_id, False, request.now)
    await request.show(Text("Declined. Play on."))


@contextmanager
def _telling_the_result() -> Iterator[None]:
    """Whoever presses twice should see that the first press ended the game."""
    try:
        yield
    except GameOver as over:
        game, verdict = wording.title(over.match), wording.verdict(over.match)
        raise Refusal(
            Text("{game} is already over. {verdict}", game=game, verdict=verdict)
        ) from None
