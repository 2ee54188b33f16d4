"""Small things that the bot writes down for its own use."""

from provoco.host.host import Host
from provoco.store import commands, lines


async def keep_line(host: Host, text: str) -> str:
    """Store a line that is too long for a control's id, and give the key that finds it."""
    async with host.transaction() as db:
        return await lines.keep(db, text, host.now().wall)


async def commands_synced(host: Host, digest: str) -> None:
    async with host.transaction() as db:
        await commands.set_synced(db, digest)
