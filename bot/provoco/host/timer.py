"""The timer: what happens to games and vacations as time passes."""

from contextlib import suppress

from provoco.core import deadlines
from provoco.core.match import Hold, Match
from provoco.core.times import Uptime
from provoco.host import crowd, trial_moves, vacations
from provoco.host.editing import editing
from provoco.host.host import Host
from provoco.host.retries import Work
from provoco.host.scheduler import Job
from provoco.store import matches, players, schedules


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
    """A clock that has run out needs proof, from after that moment, that a move was possible."""
    deadline, uptime = match.clock.deadline, host.uptime
    if deadline is None or host.now().uptime < deadline:
        return True
    if host.now().uptime < (sure_at := Uptime(deadline + uptime.longest_silence)):
        async with host.transaction() as db:  # A move may yet arrive, or the link prove dead.
            await matches.postpone(db, match.id, sure_at)
        return False
    if uptime.proven_at < deadline:
        await host.evidence.prove()
        return False  # It comes round again, if the clocks are still running.
    await trial_moves.require_playable(host, match.id)
    return True


async def _do_what_is_due(host: Host, judged: Match) -> None:
    async with editing(host, judged.id, urgent=False) as edit:
        if edit.match.clock != judged.clock:
            return  # It has changed since it was judged, and has a new due time.
        if await crowd.close_vote_if_due(edit) or await vacations.start_in_place_of_reminder(edit):
            return
        await edit.save(deadlines.advance(edit.match, edit.now))


JOBS = (
    Job(schedules.GAMES, Work.GAME, _advance),
    Job(schedules.VACATIONS, Work.VACATION, _end_vacation),
)
