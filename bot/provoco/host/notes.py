"""Small things that the bot writes down for its own use."""

import contextlib

from provoco.host.host import Host
from provoco.store import commands, lines, players
from provoco.store.errors import NotSaved


async def keep_line(host: Host, text: str) -> str:
    """Store a line that is too long for a control's id, and give the key that finds it."""
    async with host.transaction() as db:
        return await lines.keep(db, text, host.now().wall)


async def commands_synced(host: Host, digest: str) -> None:
    async with host.transaction() as db:
        await commands.set_synced(db, digest)


async def language_seen(host: Host, user_id: int, language: str) -> None:
    """A DM comes with no interaction to tell its reader's language. Nothing is kept of a guest."""
    if await players.last_language(host.db, user_id) not in (None, language):
        with contextlib.suppress(NotSaved):  # Their next click will do as well.
            async with host.transaction() as db:
                await players.save_last_language(db, user_id, language)
