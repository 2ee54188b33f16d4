"""Going on vacation and coming back, for all of a player's games at once."""

from collections.abc import Awaitable, Callable
from dataclasses import replace

from provoco.base.rules.hooks import Hook
from provoco.base.rules.players import Player
from provoco.base.rules.times import Now
from provoco.base.runtime.host import Host
from provoco.base.store import players
from provoco.base.store.database import Writer
from provoco.match.actions.editing import Edit
from provoco.match.rules import deadlines, vacations
from provoco.match.rules.changes import Change
from provoco.match.rules.match import Reminders
from provoco.match.rules.post_kinds import VacationStarted
from provoco.match.rules.state import Hold, Status
from provoco.match.rules.vacations import Vacation
from provoco.match.store import matches
from provoco.match.store import vacations as stored
from provoco_engine import Side

AVAILABILITY_CHANGED: Hook[Callable[[Writer, Player], Awaitable[None]]] = Hook()
"""Called when this player, or someone who was waiting for them, may now be given games."""


async def availability_changed(db: Writer, player: Player) -> None:
    for react in db.hooks[AVAILABILITY_CHANGED]:
        await react(db, player)


async def set_away(host: Host, player: Player, away: bool, now: Now) -> Vacation:
    async with host.transaction() as db:
        player = await players.enrol(db, player)
        if not away:
            return await end(db, player, now)
        vacation = await stored.get(db, player)
        if not vacation.away:
            await _start(db, player, vacation := vacation.started(now), now)
        return vacation


async def end(db: Writer, player: Player, now: Now) -> Vacation:
    vacation = await stored.get(db, player)
    if vacation.away:
        await stored.save(db, player, vacation := vacation.ended(now))
        await availability_changed(db, player)
        for match in await matches.of_player(db, player, Status.PLAYING):
            side = match.acting_side(player)
            if Hold.away(side) in match.holds:
                edit = Edit(db, match, now, urgent=False)
                back = await edit.save(vacations.come_back(match, side, now))
                # They have just been told, and a reminder might start another vacation at once.
                if back.waits_for(player) and deadlines.reminder_is_near(back, now):
                    await edit.save(Change(back.reminded()))
    return vacation


async def start_in_place_of_reminder(edit: Edit) -> bool:
    """Start an automatic vacation if one is due and days are left. Says whether it started."""
    db, match, now = edit.db, edit.match, edit.now
    if not (vacations.starts_with_next_reminder(match) and deadlines.is_reminder_due(match, now)):
        return False
    vacation = await stored.get(db, match.mover)
    if vacation.away or not vacation.left(now):
        return False
    news = VacationStarted(side=match.position.turn)
    await edit.save(Change(match.reminded(), (news,)))
    await _start(db, match.mover, vacation.started(now), now)
    return True


async def renew_last_reminders(db: Writer, player: Player, now: Now) -> None:
    """Add a reminder to each turn that has none left, for an automatic vacation to start with."""
    for match in await matches.with_ids(db, await matches.waiting_for(db, player)):
        if match.reminders.next_at is None:
            reminders = Reminders().renewed(match.clock.left(match.clock.turn, now.uptime))
            await Edit(db, match, now).save(Change(replace(match, reminders=reminders)))


async def hold_new_game(edit: Edit) -> None:
    for side in Side if vacations.covers(edit.match) else ():
        if (await stored.get(edit.db, edit.match.player(side))).away:
            await edit.save(vacations.leave(edit.match, side, edit.now))


async def _start(db: Writer, player: Player, vacation: Vacation, now: Now) -> None:
    await stored.save(db, player, vacation)
    await availability_changed(db, player)
    for match in filter(vacations.covers, await matches.of_player(db, player, Status.PLAYING)):
        change = vacations.leave(match, match.acting_side(player), now)
        await Edit(db, match, now, urgent=False).save(change)
