"""Offers a challenge that is already waiting, to someone about to post one like it."""

import contextlib
from dataclasses import replace

from provoco.chat.delivery.failures import DISCORD_ERRORS
from provoco.chat.requests import members
from provoco.chat.requests.request import Request
from provoco.chat.screens.markdown import heading, lines
from provoco.chat.screens.screen import Screen, Tone
from provoco.match.actions import challenges, opponents
from provoco.match.panels import access, options, placing
from provoco.match.rules.challenges import ChallengeRequest, Terms
from provoco.match.rules.clocks import TimeControl
from provoco.match.rules.match import Match
from provoco.match.screens import cards, controls, wording
from provoco_engine.errors import Refusal
from provoco_engine.text import Text

MOST_CHECKED = 5  # Each costs requests, while the player waits.


async def offer_if_any(request: Request, asked: ChallengeRequest, own: Terms) -> bool:
    if waiting := await _find(request, asked):
        await request.show(_offer(waiting, own, is_direct=asked.opponent is not None))
    return waiting is not None


async def _find(request: Request, asked: ChallengeRequest) -> Match | None:
    """The longest waiting that this player could accept now, in a channel that both can see."""
    fitting = await opponents.waiting(
        request.host, members.server_id(request), request.player, asked
    )
    visible = [match for match in fitting if access.may_watch(request, match)]
    for match in visible[:MOST_CHECKED]:
        challenger = match.player(match.challenger)
        with contextlib.suppress(Refusal, *DISCORD_ERRORS):
            await challenges.require_room(request.host.db, request.player, challenger)
            place = await placing.place_at_card(request, match)
            await challenges.require_free(request.host.db, place.channel_id)
            parent = replace(place, private=False)  # They are taken to be in their own thread.
            if await members.audiences(request).player_may_see(challenger, parent):
                return match
    return None


def _offer(waiting: Match, own: Terms, is_direct: bool) -> Screen:
    text = lines(
        heading(Text("{player} is already waiting", player=waiting.name_of(waiting.challenger))),
        Text(
            "Your challenge isn't posted yet. Accept {game} to play now.",
            game=wording.link(waiting),
        ),
        *cards.terms(waiting),
        cards.colours(waiting),
    )
    colour = options.RANDOM if own.colours_drawn else own.colour.value
    terms = _clock_id(own.control), colour, int(own.rated), int(own.commentary), int(is_direct)
    anyway = controls.POST_ANYWAY.button(waiting.id, *terms)
    return Screen(text, rows=[[controls.ACCEPT.button(waiting.id), anyway]], tone=Tone.PLAY)


def read_terms(waiting: Match, clock: str, colour: str, rated: int, commentary: int) -> Terms:
    """The player's own, from the arguments of the offer's button."""
    start, increment, cap, timed = map(float, clock.split("/"))
    control = TimeControl(start, increment, cap or None, bool(timed))
    drawn = colour == options.RANDOM
    is_auto = waiting.has_auto_handicap
    opening = waiting.opening.usual_opening if is_auto else waiting.opening
    terms = Terms(opening, control, options.side_for(colour), drawn, bool(rated))
    return replace(terms, commentary=bool(commentary), auto_handicap=is_auto)


def _clock_id(control: TimeControl) -> str:
    return f"{control.start}/{control.increment}/{control.cap or 0}/{control.timed:d}"
