"""Asking the computer what it makes of a game, or of one position."""

import asyncio
from collections.abc import Awaitable, Callable, Mapping, Sequence
from functools import partial

from provoco.base.rules.players import Player
from provoco.base.rules.times import Now
from provoco.base.runtime.host import Host
from provoco.base.store import outbox
from provoco.base.store.database import Writer
from provoco.features.review import store
from provoco.features.review.post_kinds import FindTheTurn
from provoco.features.review.rules import analysis
from provoco.features.review.rules.opinions import (
    MOST_POSITIONS,
    Opinion,
)
from provoco.features.review.rules.story import can_be_judged
from provoco.match.actions import computer
from provoco.match.rules.kinds import BetweenPeople
from provoco.match.rules.match import Match, has_new_result, place_of
from provoco.match.rules.play import MovedOn
from provoco.match.rules.state import Status
from provoco.match.store import matches, moves
from provoco_engine import Position
from provoco_engine.errors import Refusal
from provoco_engine.search.player import Strength
from provoco_engine.text import Text

REVIEW = Strength(effort=0.02, varies=False)  # for each position
POSITIONS_AHEAD = 4  # that a search is told of

Run = Callable[[Callable[[], Opinion]], Awaitable[Opinion]]
"""Runs one job. A review is many short ones, so that other people's can go between."""


async def advise(host: Host, position: Position, player: Player) -> list[Opinion]:
    return await host.workers.run(player, partial(analysis.advice, position, computer.HINT))


def review(host: Host, match: Match, player: Player) -> asyncio.Task[None]:
    """The task that reviews a game and stores the result."""
    if not match.is_finished:
        raise Refusal(
            Text("Game #{number} isn't over. Ask for a review once it is.", number=match.id)
        )
    return host.once(match.id, partial(_review, host, match, player))


def result_tells_the_turn(match: Match) -> bool:
    is_won = match.result is not None and match.result.winner is not None
    is_told = isinstance(match.kind, BetweenPeople) and match.kind.has_commentary
    return is_won and is_told and can_be_judged(match)


async def match_changed(db: Writer, before: Match, match: Match, now: Now) -> None:
    if has_new_result(before, match) and result_tells_the_turn(match):
        await outbox.add(db, match.subject, place_of(match).guild_id, FindTheTurn(), now.uptime)
    if before.status is Status.OVER and match.status is Status.PLAYING:  # by a takeback in practice
        await store.remove(db, match.id)


async def _review(host: Host, match: Match, player: Player) -> None:
    db, last = host.db, match.moves_played
    played = await moves.texts(db, match)
    positions = {
        each.number: match.position.with_text(each.position)
        for each in await moves.between(db, match.id, last - MOST_POSITIONS + 1, last)
    }

    opinions = await opinions_of(positions, played, REVIEW, partial(host.workers.run, player))
    async with host.transaction() as writer:
        current = await matches.get(writer, match.id)  # It may have been erased meanwhile.
        if current.kind.gives_help and current.serial != match.serial:
            raise MovedOn(current)  # A takeback has reopened it.
        await store.save(writer, match.id, opinions)


async def opinions_of(
    positions: Mapping[int, Position], played: Sequence[str], strength: Strength, run: Run
) -> list[Opinion]:
    """`positions` are by the number of the move that each follows. They are searched last first."""
    last = len(played)
    found = [await run(partial(analysis.opinion, last, positions[last], strength, {}))]
    for number in range(last - 1, min(positions) - 1, -1):
        # The nearest comes last, so that its opinion stands if a position recurs.
        later = {positions[each.number]: each for each in found[-POSITIONS_AHEAD:]}
        job = partial(
            analysis.in_hindsight, number, positions[number], played[number], strength, later
        )
        found.append(await run(job))
    return found[::-1]
