"""The timer. The database is its schedule, so a restart loses nothing."""

import math
from contextlib import suppress

from provoco.core import deadlines
from provoco.core.match import Hold, Match
from provoco.host import crowd, rehearsals, vacations
from provoco.host.editing import editing
from provoco.host.host import Host
from provoco.host.setbacks import Work
from provoco.store import matches, players
from provoco.store import vacations as stored_vacations
from provoco.store.database import Queue


async def run_due(host: Host) -> float | None:
    """Do all that has fallen due, and say how many seconds it is until there is more."""
    alarm = host.alarms[Queue.TIMER]
    alarm.set_for = math.inf
    while host.uptime.running:
        backing_off = host.setbacks.backing_off
        soonest = [
            (*due, work)
            for due, work in (
                (await matches.next_due(host.db, backing_off(Work.GAME)), _advance),
                (
                    await stored_vacations.next_to_end(host.db, backing_off(Work.VACATION)),
                    _end_vacation,
                ),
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
    with host.setbacks.guard(Work.VACATION, player_id):
        async with host.transaction() as db:
            await vacations.end(db, await players.get(db, player_id), host.now())


async def _advance(host: Host, match_id: int) -> None:
    with host.setbacks.guard(Work.GAME, match_id), suppress(matches.NoSuchGame):
        async with rehearsals.holding_on_failure(host, match_id):
            match = await matches.get(host.db, match_id)
            if Hold.FAULT in match.holds:
                await rehearsals.release_if_playable(host, match_id)
            elif await _is_fair_to_advance(host, match):
                await _do_what_is_due(host, match)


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
        if await crowd.close_vote_if_due(edit):
            return
        last_call = deadlines.is_last_call(edit.match, edit.now)
        await edit.save(deadlines.advance(edit.match, edit.now))
        if last_call:
            await vacations.start_by_itself(edit)
