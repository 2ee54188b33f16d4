"""The timer. The database is its schedule, so a restart loses nothing."""

import logging
import math

from provoco.core import deadlines
from provoco.core.match import Hold, Match
from provoco.core.times import HOUR
from provoco.host import rehearsals, vacations
from provoco.host.editing import editing
from provoco.host.host import Host
from provoco.store import matches, players
from provoco.store import vacations as stored_vacations
from provoco.store.database import Queue
from provoco.store.errors import NotSaved

log = logging.getLogger(__name__)


async def run_due(host: Host) -> float | None:
    """Do all that has fallen due, and say how many seconds it is until there is more."""
    alarm = host.alarms[Queue.TIMER]
    alarm.set_for = math.inf
    while host.uptime.running:
        broken = host.unplayable
        soonest = [
            (*due, work)
            for due, work in (
                (await matches.next_due(host.db, leaving_out=broken), _advance),
                (min(broken.items(), key=lambda each: each[1], default=None), _advance),
                (await stored_vacations.next_to_end(host.db), _end_vacation),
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
    try:
        async with host.transaction() as db:
            await vacations.end(db, await players.get(db, player_id), host.now())
    except NotSaved:
        raise
    except Exception:  # One broken player must not stop everyone's clocks.
        log.exception("The timer can't end player %s's vacation", player_id)
        async with host.transaction() as db:
            await stored_vacations.postpone(db, player_id, host.now().uptime + HOUR)


async def _advance(host: Host, match_id: int) -> None:
    host.unplayable.pop(match_id, None)
    try:
        match = await matches.get(host.db, match_id)
        if Hold.FAULT in match.holds:
            await rehearsals.release_if_playable(host, match_id)
        elif await _is_fair_to_advance(host, match):
            await _do_what_is_due(host, match)
    except matches.NoSuchGame:
        pass  # It was erased while it was held.
    except NotSaved:
        raise
    except Exception:  # One broken match must not stop everyone's clocks.
        log.exception("The timer can't advance game #%s", match_id)
        await rehearsals.hold(host, match_id)


async def _is_fair_to_advance(host: Host, match: Match) -> bool:
    """A clock that has run out needs proof, from after that moment, that a move was possible."""
    deadline, uptime = match.clock.deadline, host.uptime
    if deadline is None or host.now().uptime < deadline:
        return True
    if host.now().uptime < (sure_at := deadline + uptime.longest_silence):
        async with host.transaction() as db:  # A move may yet arrive, or the link prove dead.
            await matches.postpone(db, match.id, sure_at)
        return False
    if uptime.proven_at < deadline:
        await host.evidence.prove()
        return False  # It comes round again, if the clocks are still running.
    await rehearsals.require_playable(host, match.id)
    return True


async def _do_what_is_due(host: Host, judged: Match) -> None:
    async with editing(host, judged.id, urgent=False) as edit:
        if edit.match.clock != judged.clock:
            return  # It has changed since it was judged, and has a new due time.
        last_call = deadlines.is_last_call(edit.match, edit.now)
        await edit.save(deadlines.advance(edit.match, edit.now))
        if last_call:
            await vacations.start_by_itself(edit)
