"""Asking the computer what it makes of a game, or of one position."""

import asyncio
from collections.abc import Awaitable, Callable, Mapping, Sequence
from functools import partial
from weakref import WeakKeyDictionary

from provoco.base.rules.players import Player
from provoco.base.rules.times import Now
from provoco.base.runtime.host import Host
from provoco.base.store.database import Writer
from provoco.features.review import store
from provoco.features.review.rules import analysis
from provoco.features.review.rules.opinions import (
    MOST_CANDIDATES,
    MOST_POSITIONS,
    Opinion,
    turning_points,
)
from provoco.match.actions import computer
from provoco.match.rules.match import Match
from provoco.match.rules.play import MovedOn
from provoco.match.rules.state import Status
from provoco.match.store import matches, moves
from provoco_engine import Position
from provoco_engine.errors import Refusal
from provoco_engine.search.player import Strength
from provoco_engine.text import Text

REVIEW = Strength(effort=0.06, varies=False)  # for each position
_JOBS_BEGUN: WeakKeyDictionary[asyncio.Task[None], int] = WeakKeyDictionary()
"""By the task of each review."""


async def advise(host: Host, position: Position, player: Player) -> list[Opinion]:
    return await host.workers.run(player, partial(analysis.advice, position, computer.HINT))


def review(host: Host, match: Match, player: Player) -> asyncio.Task[None]:
    """The task that reviews a game and stores the result."""
    if not match.is_finished:
        raise Refusal(
            Text("Game #{number} isn't over. Ask for a review once it is.", number=match.id)
        )
    return host.once(match.id, partial(_review, host, match, player))


def progress(match: Match, task: asyncio.Task[None]) -> float:
    jobs = min(match.moves_played + 1, MOST_POSITIONS) + MOST_CONTINUATIONS
    return _JOBS_BEGUN.get(task, 0) / jobs


async def match_changed(db: Writer, before: Match, match: Match, _: Now) -> None:
    if before.status is Status.OVER and match.status is Status.PLAYING:  # by a takeback in practice
        await store.remove(db, match.id)


async def _review(host: Host, match: Match, player: Player) -> None:
    db, last = host.db, match.moves_played
    played = await moves.texts(db, match)
    positions = {
        each.number: match.position.with_text(each.position)
        for each in await moves.between(db, match.id, last - MOST_POSITIONS + 1, last)
    }

    async def run(job: Callable[[], Opinion]) -> Opinion:
        task = host.tasks[match.id]
        _JOBS_BEGUN[task] = _JOBS_BEGUN.get(task, 0) + 1
        return await host.workers.run(player, job)

    opinions = await opinions_of(positions, played, REVIEW, run)
    async with host.transaction() as writer:
        current = await matches.get(writer, match.id)  # It may have been erased meanwhile.
        if current.kind.gives_help and current.serial != match.serial:
            raise MovedOn(current)  # A takeback has reopened it.
        await store.save(writer, match.id, opinions)


MOST_CONTINUATIONS = 4 * MOST_CANDIDATES  # one before and one after each, for two sides
POSITIONS_AHEAD = 4  # that a search is told of

Run = Callable[[Callable[[], Opinion]], Awaitable[Opinion]]
"""Runs one job. A review is many short ones, so that other people's can go between."""


async def opinions_of(
    positions: Mapping[int, Position], played: Sequence[str], strength: Strength, run: Run
) -> list[Opinion]:
    """`positions` are by the number of the move that each follows, up to the game's last."""
    opinions = await hindsight(positions, played, strength, run)
    numbers, last = sorted(opinions), len(played)
    first = positions[last].turn.other if last % 2 else positions[last].turn
    points = turning_points([opinions[each] for each in numbers], played, first)
    for number in sorted({each for point in points for each in (point.number - 1, point.number)}):
        later = _ahead_of(number, positions, opinions)
        job = partial(
            analysis.with_continuation, opinions[number], positions[number], strength, later
        )
        opinions[number] = await run(job)
    return [opinions[each] for each in numbers]


async def hindsight(
    positions: Mapping[int, Position], played: Sequence[str], strength: Strength, run: Run
) -> dict[int, Opinion]:
    """The last first, and with no continuations."""
    last = len(played)
    opinions = {last: await run(partial(analysis.opinion, last, positions[last], strength, {}))}
    for number in range(last - 1, min(positions) - 1, -1):
        position, later = positions[number], _ahead_of(number, positions, opinions)
        job = partial(analysis.in_hindsight, number, position, played[number], strength, later)
        opinions[number] = await run(job)
    return opinions


def _ahead_of(
    number: int, positions: Mapping[int, Position], opinions: Mapping[int, Opinion]
) -> analysis.Reviewed:
    """The nearest comes last, so that its opinion stands if a position recurs."""
    ahead = range(number + POSITIONS_AHEAD, number, -1)
    return {positions[each]: opinions[each] for each in ahead if each in opinions}
