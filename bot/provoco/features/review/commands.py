"""The computer's opinion: a finished game's review, and advice on a line that is being tried."""

import asyncio
import contextlib
from functools import partial

from provoco.base.rules.players import Player
from provoco.base.runtime.workers import Busy, Crashed
from provoco.chat.delivery.failures import DISCORD_ERRORS
from provoco.chat.requests.rate_limiter import Allowance
from provoco.chat.requests.request import Request
from provoco.chat.requests.router import handles
from provoco.chat.screens.controls import Control
from provoco.chat.screens.markdown import heading, lines, sentences
from provoco.chat.screens.screen import Screen, Tone
from provoco.features.review import actions, controls, panels, screens, store
from provoco.features.review.panels import Review
from provoco.features.review.rules import analysis
from provoco.features.review.rules.opinions import Opinion
from provoco.features.review.rules.reasons import reason_for
from provoco.match.panels import access, game_panel, line_panel
from provoco.match.panels.panel_state import PanelState
from provoco.match.rules.lines import Line
from provoco.match.rules.match import Match
from provoco.match.rules.play import MovedOn, both_have_moved
from provoco.match.screens import controls as match_controls
from provoco.match.screens import links, wording
from provoco.match.screens.entry_ids import EntryId
from provoco.match.store import moves
from provoco_engine.errors import Refusal
from provoco_engine.moves import move_name
from provoco_engine.text import Text

REVIEWS = Allowance(5)


@handles(controls.REVIEW)
async def review(request: Request, match_id: int, number: int) -> None:
    match = await access.find_started(request, match_id)
    if opinions := await store.find(request.host.db, match.id):
        await request.show(await _page(request, match, opinions, number))
        return
    if_busy = Text("I'm still working on your last review. Try again once it's ready.")
    with request.services.limiter.spend(REVIEWS, request.interaction.user.id, if_busy):
        await _work_out(request, match, number)


async def _page(request: Request, match: Match, opinions: list[Opinion], number: int) -> Screen:
    """The moment at this move, or else the overview."""
    seen = await Review.load(request, match, opinions)
    for moment, start in seen.starts.items():
        if moment.number == number:
            job = partial(reason_for, moment, start)
            return panels.page(seen, moment, await request.host.workers.run(request.player, job))
    return panels.overview(seen)


@handles(controls.HOW_IT_ENDED)
async def how_it_ended(request: Request, match_id: int) -> None:
    match = await access.find_started(request, match_id)
    outcome = match.position.outcome
    if not (outcome and outcome.winner):  # A takeback in practice has undone that ending.
        await review(request, match_id, 0)
        return
    played = await moves.of_match(request.host.db, match)
    positions = [each.position for each in played]
    job = partial(analysis.how_won, match.position, outcome.winner, positions)
    recap = await request.host.workers.run(request.player, job)
    await access.require_help_allowed(
        request, *map(match.position.with_text, positions[recap.number :])
    )
    await request.show(panels.last_page(request.player, match, recap, played[recap.number]))


async def _work_out(request: Request, match: Match, number: int) -> None:
    """Review a game, and bring the outcome to whoever asked."""
    task = actions.review(request.host, match, request.player)
    working = lines(
        heading(Text("Reviewing {game}", game=wording.title(match))),
        Text("This takes a few seconds."),
    )
    look = match_controls.LOOK.button(match.id)
    watching = await request.show(Screen(working, rows=[[look]], tone=Tone.LOOK))
    game = wording.link(match)
    try:
        await asyncio.shield(task)  # Others may be waiting for it too.
    except MovedOn:
        reopened = Text("That game has been reopened. Review it once it's over.")
        await request.show(Screen(reopened, rows=[[match_controls.RESUME.button(match.id)]]))
        return
    except (Busy, Crashed) as refusal:
        screen = Screen(refusal.text, rows=[[controls.REVIEW.button(match.id, 0)]])
        news = Text("I couldn't finish reviewing {game}. Press Review to try again.", game=game)
    else:
        screen = await _page(request, match, await store.find(request.host.db, match.id), number)
        news = Text("Your review of {game} is ready. Press Review to see it.", game=game)
    if not (watching and await request.show(screen)):
        await _send_dm(request, match, news)


async def _send_dm(request: Request, match: Match, news: Text) -> None:
    # A spectator can open a game only from its server, so they get just the link.
    rows = [[controls.REVIEW.button(match.id, 0)]] if match.side_of(request.player) else []
    if request.player.settings.news == "anywhere":
        with contextlib.suppress(*DISCORD_ERRORS):  # The review is kept for their next press.
            await request.services.api.send_dm(
                request.player, Screen(rows=rows, headline=news), request.catalog
            )


@handles(links.ADVICE)
async def advice(request: Request, saved: EntryId) -> None:
    """Add the computer's move to the line, so that pressing again steps on."""
    async with game_panel.following_the_game(request):
        state = await PanelState.load(request, saved)
        if not line_panel.can_be_advised(state):
            raise Refusal(Text("The computer can't advise here. Open /board for the game."))
        line, side = state.line, state.line.position.turn
        await access.require_help_allowed(request, line.position)
        opinion, *others = await actions.advise(request.host, line.position, request.player)
        said = sentences(
            Text("💡 I'd play **{move}**, as shown.", move=move_name(opinion.best)),
            screens.standing(opinion),
            None if opinion.is_forced_win(side.other) else screens.alternatives(others, side),
        )
        longer = Line(line.base, (*line.steps, *opinion.best.split(","))).with_forced_steps()
        await game_panel.show_state(request, state.with_line(longer), said)


def review_button(match: Match, _: Player | None) -> list[Control]:
    reviewable = match.is_finished and both_have_moved(match)
    return [controls.REVIEW.button(match.id, 0)] if reviewable else []
