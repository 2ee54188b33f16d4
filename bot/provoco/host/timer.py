"""The timer. The database is its schedule, so a restart loses nothing."""

import logging
import math

from provoco.core import deadlines
from provoco.core.times import HOUR
from provoco.host import vacations
from provoco.host.editing import editing
from provoco.host.host import Host
from provoco.store import matches, players
from provoco.store.database import Queue
from provoco.store.errors import NotSaved
from provoco.store.vacations import next_to_end

log = logging.getLogger(__name__)

RETRY_UNREADABLE_AFTER = HOUR


async def run_due(host: Host) -> float | None:
    """Do all that has fallen due, and say how many seconds it is until there is more."""
    alarm = host.alarms[Queue.TIMER]
    alarm.set_for = math.inf
    while host.uptime.running:
        soonest = [
            (*due, work)
            for due, work in (
                (await matches.next_due(host.db), _advance),
                (await next_to_end(host.db), _end_vacation),
            )
            if due
        ]
        if not soonest:
            break
        whose, due_at, work = min(soonest, key=lambda job: job[1])
        if due_at > host.now().uptime:
            alarm.set_for = due_at
            return host.seconds_until(due_at)
        await work(host, whose)
    return None


async def _end_vacation(host: Host, player_id: int) -> None:
    async with host.transaction() as db:
        await vacations.end(db, await players.get(db, player_id), host.now())


async def _advance(host: Host, match_id: int) -> None:
    try:
        async with editing(host, match_id, urgent=False) as edit:
            last_call = deadlines.is_last_call(edit.match, edit.now)
            await edit.save(deadlines.advance(edit.match, edit.now))
            if last_call:
                await vacations.start_by_itself(edit)
    except NotSaved:
        raise
    except Exception:  # One broken match must not stop everyone's clocks.
        log.exception("The timer can't advance game #%s", match_id)
        async with host.transaction() as db:
            await matches.postpone(db, match_id, host.now().uptime + RETRY_UNREADABLE_AFTER)
