"""Keeps a line that is too long for a control's id."""

from provoco.host.host import Host
from provoco.store import lines


async def keep_line(host: Host, text: str) -> str:
    """Gives the key that finds it."""
    async with host.transaction() as db:
        return await lines.keep(db, text, host.now().wall)
