"""The timer: what happens to games and vacations as time passes."""

from collections.abc import Awaitable, Callable
from contextlib import suppress

from provoco.base.rules.hooks import Hook
from provoco.base.rules.times import Uptime
from provoco.base.runtime.host import Host
from provoco.base.runtime.retries import Work
from provoco.base.runtime.scheduler import Job
from provoco.base.store import players
from provoco.base.store.database import Queue
from provoco.match.actions import trial_moves, vacations
from provoco.match.actions.editing import Edit, editing
from provoco.match.rules import deadlines
from provoco.match.rules.match import Match
from provoco.match.rules.state import Hold
from provoco.match.store import matches
from provoco.match.store import vacations as stored_vacations

MATCH_DUE: Hook[Callable[[Edit], Awaitable[bool]]] = Hook()
"""Gets a match that has fallen due, and says whether it did something in place of the usual."""


async def _end_vacation(host: Host, player_id: int) -> None:
    async with host.transaction() as db:
        await vacations.end(db, await players.get(db, player_id), host.now())


async def _advance(host: Host, match_id: int) -> None:
    with suppress(matches.NoSuchGame):
        async with trial_moves.holding_on_failure(host, match_id):
            match = await matches.get(host.db, match_id)
            if Hold.FAULT in match.holds:
                await trial_moves.release_if_playable(host, match_id)
            elif await _is_fair_to_advance(host, match):
                await _do_what_is_due(host, match)


async def _is_fair_to_advance(host: Host, match: Match) -> bool:
    """A clock that has run out counts only once later checks show that a move was possible."""
    deadline, uptime = match.clock.deadline, host.uptime
    if deadline is None or host.now().uptime < deadline:
        return True
    if host.now().uptime < (sure_at := Uptime(deadline + uptime.longest_silence)):
        async with host.transaction() as db:  # A move may yet arrive, or the link prove dead.
            await matches.postpone(db, match.id, sure_at)
        return False
    if uptime.proven_at < deadline:
        await host.health.check()
        return False  # It comes round again, if the clocks are still running.
    await trial_moves.require_playable(host, match.id)
    return True


async def _do_what_is_due(host: Host, judged: Match) -> None:
    async with editing(host, judged.id, urgent=False) as edit:
        if edit.match.clock != judged.clock:
            return  # It has changed since it was judged, and has a new due time.
        for handle in host.hooks[MATCH_DUE]:
            if await handle(edit):
                return
        await edit.save(deadlines.advance(edit.match, edit.now))


JOBS = (
    Job(matches.SCHEDULE, trial_moves.GAME, _advance, queue=Queue.TIMER),
    Job(
        stored_vacations.SCHEDULE,
        Work("Player {}'s vacation can't be ended"),
        _end_vacation,
        queue=Queue.TIMER,
    ),
)
