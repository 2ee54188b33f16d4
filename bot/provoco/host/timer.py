"""The timer. The database is its schedule, so a restart loses nothing."""

import logging

from provoco.core import deadlines
from provoco.core.times import HOUR
from provoco.host.editing import editing
from provoco.host.host import Host
from provoco.store import matches
from provoco.store.errors import NotSaved

log = logging.getLogger(__name__)

RETRY_UNREADABLE_AFTER = HOUR


async def run_due(host: Host) -> float | None:
    """Do all that has fallen due, and say how many seconds it is until there is more."""
    while host.uptime.running:
        soonest = await matches.next_due(host.db, limit=1)
        if not soonest:
            break
        [(match_id, due_at)] = soonest
        if due_at > host.now().uptime:
            return host.seconds_until(due_at)
        await _advance(host, match_id)
    return None


async def _advance(host: Host, match_id: int) -> None:
    try:
        async with editing(host, match_id, urgent=False) as edit:
            await edit.save(deadlines.advance(edit.match, edit.now))
    except NotSaved:
        raise
    except Exception:  # One broken match must not stop everyone's clocks.
        log.exception("The timer can't advance game #%s", match_id)
        async with host.transaction() as db:
            await matches.postpone(db, match_id, host.now().uptime + RETRY_UNREADABLE_AFTER)
