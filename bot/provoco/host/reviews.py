"""Asking the computer what it makes of a game, or of one position."""

import asyncio
from collections.abc import Callable
from functools import partial
from weakref import WeakKeyDictionary

from provoco.core.match import Status
from provoco.core.play import MovedOn
from provoco.core.players import Player
from provoco.core.posted import Match
from provoco.core.reviews import MOST_POSITIONS, Opinion
from provoco.core.times import Now
from provoco.host import analysis, computer, reviewing
from provoco.host.host import Host
from provoco.store import matches, moves, reviews
from provoco.store.database import Writer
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
    jobs = min(match.moves_played + 1, MOST_POSITIONS) + reviewing.MOST_SEQUELS
    return _JOBS_BEGUN.get(task, 0) / jobs


async def match_changed(db: Writer, before: Match, match: Match, _: Now) -> None:
    if before.status is Status.OVER and match.status is Status.PLAYING:  # by a takeback in practice
        await reviews.remove(db, match.id)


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

    opinions = await reviewing.opinions_of(positions, played, REVIEW, run)
    async with host.transaction() as writer:
        current = await matches.get(writer, match.id)  # It may have been erased meanwhile.
        if current.kind.gives_help and current.serial != match.serial:
            raise MovedOn(current)  # A takeback has reopened it.
        await reviews.save(writer, match.id, opinions)
