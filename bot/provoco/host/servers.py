"""What moderators do, and erasing a server that the bot has left."""

import logging
from collections.abc import Callable

from provoco.core.changes import Change
from provoco.core.match import Match
from provoco.core.moderation import require_able_to_rule
from provoco.core.players import Player
from provoco.core.powers import Actor
from provoco.core.servers import ServerSettings
from provoco.core.times import DAY, Now
from provoco.host.editing import editing
from provoco.host.host import Host
from provoco.host.retries import Work
from provoco.host.scheduler import Job
from provoco.host.tournaments import correct
from provoco.store import erasure, players, schedules, servers, tournaments

log = logging.getLogger(__name__)

Ruling = Callable[[Match, Player, Now], Change]


async def configure(
    host: Host, guild_id: int, change: Callable[[ServerSettings], ServerSettings]
) -> None:
    async with host.transaction() as db:
        await servers.save(db, guild_id, change(await servers.settings(db, guild_id)))


async def rule(host: Host, match_id: int, actor: Actor, ruling: Ruling) -> Match:
    async with editing(host, match_id) as edit:
        tournament = await tournaments.of_match(edit.db, edit.match)
        require_able_to_rule(actor, edit.match, tournament)
        moderator = await players.enrol(edit.db, actor.player)
        await edit.save(ruling(edit.match, moderator, edit.now))
        if tournament:
            await correct(edit.db, tournament, match_id, moderator, edit.now)
        return edit.match


async def expire_daily(host: Host) -> float:
    async with host.transaction() as db:
        await erasure.expire(db, host.now())
    return DAY


async def _erase(host: Host, guild_id: int) -> None:
    async with host.transaction() as db:
        if guild_id not in await servers.present(db):  # It may just have invited the bot back.
            await erasure.erase_server(db, guild_id)
            log.info("Erased server %s, which removed the bot 30 days ago", guild_id)


JOBS = (Job(schedules.ERASURES, Work.ERASURE, _erase),)
