"""Going on vacation and coming back, for all of a player's games at once."""

from provoco.core import vacations
from provoco.core.changes import Change
from provoco.core.clocks import LAST_CALL
from provoco.core.events import Event, Kind
from provoco.core.match import Hold, Status
from provoco.core.players import Player
from provoco.core.times import Now
from provoco.core.vacations import Vacation
from provoco.host import competitions
from provoco.host.editing import Edit
from provoco.host.host import Host
from provoco.store import matches, players
from provoco.store import vacations as stored
from provoco.store.database import Writer
from provoco_engine import Side


async def set_away(host: Host, player: Player, away: bool, now: Now) -> Vacation:
    """Going away again turns a brief vacation into one that lasts until they end it."""
    async with host.transaction() as db:
        player = await players.enrol(db, player)
        if not away:
            return await end(db, player, now)
        vacation = await stored.get(db, player)
        if vacation.is_brief or not vacation.away:
            await _start(db, player, vacation := vacation.started(now), now)
        return vacation


async def note_move(edit: Edit, player: Player) -> None:
    """Call before it is played."""
    if edit.match.kind.has_clocks:
        await stored.set_moved_at(edit.db, player, edit.now.uptime)
        if (await stored.get(edit.db, player)).is_brief and edit.match.waits_for(player):
            await end(edit.db, player, edit.now)
            edit.match = await matches.get(edit.db, edit.match.id)


async def end(db: Writer, player: Player, now: Now) -> Vacation:
    vacation = await stored.get(db, player)
    if vacation.away:
        await stored.save(db, player, vacation := vacation.ended(now))
        await competitions.availability_changed(db, player)
        for match in await matches.of_player(db, player, Status.PLAYING):
            side = match.acting_side(player)
            if Hold.away(side) in match.holds:
                await Edit(db, match, now, urgent=False).save(vacations.come_back(match, side, now))
    return vacation


async def start_by_itself(edit: Edit) -> None:
    """Save the player to move from a loss on time, if a vacation may."""
    db, player, now = edit.db, edit.match.mover, edit.now
    earlier, moved_at = await stored.get(db, player), await stored.moved_at(db, player)
    if vacation := vacations.by_itself(earlier, edit.match, moved_at, now):
        await edit.save(Change(edit.match, (Event(Kind.AWAY, side=edit.match.position.turn),)))
        await stored.set_moved_at(db, player, None)  # so that one absence gets one
        await _start(db, player, vacation, now)


async def start_if_time_is_short(db: Writer, player: Player, now: Now) -> None:
    """A player has just chosen how vacations start, maybe after a game's last call."""
    for match_id in await matches.waiting_for(db, player):
        edit = Edit(db, await matches.get(db, match_id), now)
        clock = edit.match.clock
        if clock.left(clock.turn, now.uptime) <= LAST_CALL:
            await start_by_itself(edit)


async def hold_new_game(edit: Edit) -> None:
    for side in Side if vacations.covers(edit.match) else ():
        if (await stored.get(edit.db, edit.match.player(side))).away:
            await edit.save(vacations.leave(edit.match, side, edit.now))


async def _start(db: Writer, player: Player, vacation: Vacation, now: Now) -> None:
    await stored.save(db, player, vacation)
    await competitions.availability_changed(db, player)
    for match in filter(vacations.covers, await matches.of_player(db, player, Status.PLAYING)):
        change = vacations.leave(match, match.acting_side(player), now)
        await Edit(db, match, now, urgent=False).save(change)
