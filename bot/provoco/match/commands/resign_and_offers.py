"""Resigning, and what needs the opponent's consent."""

from collections.abc import Iterator
from contextlib import contextmanager

from provoco.base.rules.times import in_words
from provoco.chat.requests.commands import command
from provoco.chat.requests.request import Request
from provoco.chat.requests.router import handles
from provoco.chat.screens.common import question
from provoco.chat.screens.controls import Control
from provoco.chat.screens.markdown import heading, lines, sentences
from provoco.chat.screens.screen import Screen
from provoco.match.actions import play
from provoco.match.panels import access, daily_round, game_panel, options
from provoco.match.panels.still_away import still_away
from provoco.match.rules import offers
from provoco.match.rules.match import Match
from provoco.match.rules.offers import REPETITIONS
from provoco.match.rules.play import both_have_moved, gift_size
from provoco.match.rules.state import GameOver, OfferKind
from provoco.match.screens import controls, links, wording
from provoco.match.store import moves
from provoco_engine.errors import Refusal
from provoco_engine.text import Text


@command("resign", Text("Give up a game"))
async def resign_command(request: Request, number: options.GameNumber = None) -> None:
    await ask_before_resigning(request, (await access.find(request, number)).id)


@command("draw", Text("Offer, accept or claim a draw"))
async def draw_command(request: Request, number: options.GameNumber = None) -> None:
    await ask_about_a_draw(request, (await access.find(request, number)).id)


@command("takeback", Text("Ask to take back your last move"))
async def takeback_command(request: Request, number: options.GameNumber = None) -> None:
    await takeback(request, (await access.find(request, number)).id)


@handles(controls.MORE)
async def more(request: Request, match_id: int) -> None:
    match = await access.find(request, match_id)
    deciding: list[Control] = []
    own = game_panel.plan_button(request, match)
    if match.side_of(request.player):
        own.append(controls.NOTES.button(match.id))
    if match.side_of(request.player) and not match.result:
        gift = [controls.GIVE_TIME.button(match.id)] if match.clock.control.timed else []
        draws = [] if match.kind.gives_help else [await _draw_button(request, match)]
        deciding = [
            *gift,
            controls.TAKEBACK.button(match.id),
            *draws,
            controls.RESIGN.button(match.id),
        ]
    move = [controls.MOVE.button(match.id)] if match.waits_for(request.player) else []
    rest = [*move, controls.LOOK.button(match.id), *own, links.from_match(match)]
    text = lines(heading(wording.full_title(match)), wording.pairing(match))
    await request.show(Screen(text, rows=[deciding, rest]))


async def _draw_button(request: Request, match: Match) -> Control:
    offer = match.open_offer(OfferKind.DRAW)
    if await moves.times_seen(request.host.db, match) >= REPETITIONS:
        return controls.DRAW.labelled(Text("Claim draw")).button(match.id)
    is_offered = offer and offer.by is not match.side_of(request.player)
    return controls.DRAW.labelled(Text("Accept draw") if is_offered else Text("Draw")).button(
        match.id
    )


@handles(controls.RESIGN)
async def ask_before_resigning(request: Request, match_id: int) -> None:
    match = await access.find(request, match_id)
    game, opponent = wording.title(match), match.name_of(match.acting_side(request.player).other)
    if both_have_moved(match):
        asked = Text("Resign {game}? {opponent} will win.", game=game, opponent=opponent)
        label = Text("Resign")
    else:
        competition = match.competition
        cost = (
            competition.cost_of_cancelling(opponent)
            if competition
            else Text("Nobody will win or lose.")
        )
        asked = sentences(Text("Cancel {game}?", game=game), cost)
        forfeits = competition and competition.cancelling_forfeits
        label = Text("Forfeit") if forfeits else Text("Cancel game")
    buttons = [
        controls.RESIGN_NOW.labelled(label).button(match.id, match.serial),
        controls.MOVE.labelled(Text("Keep playing")).button(match.id),
    ]
    await request.show(question(asked, *buttons))


@handles(controls.RESIGN_NOW)
async def resign(request: Request, match_id: int, serial: int) -> None:
    await access.find(request, match_id)
    with _telling_the_result():
        match = await play.resign(request.host, match_id, request.player, serial, request.now)
    if not match.kind.is_watched:
        await game_panel.show_game(request, match)
    else:
        game, verdict = wording.title(match), wording.verdict(match)
        await _answer(request, match, Text("{game} is over. {verdict}", game=game, verdict=verdict))


@handles(controls.DRAW)
async def ask_about_a_draw(request: Request, match_id: int) -> None:
    match = await access.find(request, match_id)
    game, ends_it = wording.title(match), await _would_draw(request, match)
    if ends_it:
        asked, yes = Text("End {game} in a draw?", game=game), Text("Yes, draw")
    else:
        asked = Text("Offer a draw in {game}? You can't take the offer back.", game=game)
        yes = Text("Yes, offer it")
    play_on = controls.MOVE.labelled(Text("Keep playing")).button(match.id)
    confirm = controls.DRAW_NOW.labelled(yes).button(match.id, int(ends_it))
    await request.show(question(asked, confirm, play_on))


@handles(controls.DRAW_NOW)
async def draw(request: Request, match_id: int, ends_it: int) -> None:
    """It does only what was asked about, however late it is pressed."""
    if await _would_draw(request, await access.find(request, match_id)) != ends_it:
        await ask_about_a_draw(request, match_id)
        return
    with _telling_the_result():
        match = await play.draw(request.host, match_id, request.player, request.now)
    offered = Text(
        "You've offered a draw. It stands until your opponent answers or moves. "
        "A planned reply doesn't end it."
    )
    await _answer(request, match, wording.verdict(match) if match.result else offered)


async def _would_draw(request: Request, match: Match) -> bool:
    """Or only offer one. It refuses someone who can do neither."""
    times_seen = await moves.times_seen(request.host.db, match)
    with _telling_the_result():
        return offers.draw(match, request.player, times_seen, request.now).match.result is not None


@handles(controls.TAKEBACK)
async def takeback(request: Request, match_id: int) -> None:
    await access.find(request, match_id)
    match = await play.ask_takeback(request.host, match_id, request.player, request.now)
    if match.kind.gives_help:
        await game_panel.show_game(request, match, Text("Taken back."))
        return
    asked = Text("You've asked for a takeback. It stands until it's answered or someone moves.")
    await _answer(request, match, asked)


@handles(controls.GIVE_TIME)
async def give_time(request: Request, match_id: int) -> None:
    await access.find(request, match_id)
    match = await play.give_time(request.host, match_id, request.player, request.now)
    receiver = match.acting_side(request.player).other
    given = Text(
        "That's kind. You gave {time}, so {player} now has **{left}**.",
        time=in_words(gift_size(match.clock.control)),
        player=match.name_of(receiver),
        left=in_words(match.clock.left(receiver, request.now.uptime)),
    )
    again = controls.GIVE_TIME.labelled(Text("Give more")).button(match.id)
    await _answer(request, match, given, again)


@handles(controls.AGREE)
async def agree(request: Request, match_id: int, offer_id: int) -> None:
    match = await access.find(request, match_id)
    with _telling_the_result():
        if offers.to_answer(match, request.player, offer_id).kind is OfferKind.DRAW:
            await ask_about_a_draw(request, match_id)
            return
        match = await play.grant_takeback(
            request.host, match_id, request.player, offer_id, request.now
        )
    await _answer(request, match, Text("Taken back."))


@handles(controls.REFUSE)
async def refuse(request: Request, match_id: int, offer_id: int) -> None:
    await access.find(request, match_id)
    match = await play.decline(request.host, match_id, request.player, offer_id, request.now)
    await _answer(request, match, Text("Declined. Play on."))


async def _answer(request: Request, match: Match, news: Text, *more: Control) -> None:
    """Say what was done, below the game's posts."""
    screen = Screen(
        lines(news, await still_away(request)), rows=[[*await _ways_on(request, match), *more]]
    )
    await request.go_below_posts(match.subject, match.place, meanwhile=screen)
    await request.show(screen)


async def _ways_on(request: Request, match: Match) -> list[Control]:
    if match.waits_for(request.player):
        return [controls.MOVE.button(match.id)]
    next_game = await daily_round.next_game_button(request, besides=match.id)
    return [*next_game, *game_panel.waiting_buttons(request, match)]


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
