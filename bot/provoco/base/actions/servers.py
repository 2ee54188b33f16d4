"""Changing a server's settings, and erasing a server that the bot has left."""

import logging
from collections.abc import Awaitable, Callable

from provoco.base.rules.hooks import Hook
from provoco.base.rules.servers import ServerSettings
from provoco.base.rules.times import DAY, Now
from provoco.base.runtime.host import Host
from provoco.base.runtime.retries import Work
from provoco.base.runtime.scheduler import Job, Loop
from provoco.base.store import erasure, servers
from provoco.base.store.database import Writer

log = logging.getLogger(__name__)


SETTINGS_CHANGED: Hook[Callable[[Writer, int, Now], Awaitable[None]]] = Hook()
"""Gets the id of a server whose language or home has changed."""


async def configure(
    host: Host, guild_id: int, change: Callable[[ServerSettings], ServerSettings]
) -> None:
    async with host.transaction() as db:
        before = await servers.settings(db, guild_id)
        await servers.save(db, guild_id, after := change(before))
        if (after.language, after.home) != (before.language, before.home):
            for react in db.hooks[SETTINGS_CHANGED]:
                await react(db, guild_id, host.now())


async def _expire_daily(host: Host) -> float:
    async with host.transaction() as db:
        await erasure.expire(db, host.now())
    return DAY


async def _erase(host: Host, guild_id: int) -> None:
    async with host.transaction() as db:
        if guild_id not in await servers.present(db):  # The bot may just have been invited back.
            await erasure.erase_server(db, guild_id)
            log.info("Erased server %s, which removed the bot 30 days ago", guild_id)


JOBS = (
    Job(servers.ERASURES, Work("Server {} can't be erased"), _erase),
    Loop("expiry", _expire_daily),
)
