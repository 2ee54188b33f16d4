"""Lines that people try: keeping a long one, and sharing one."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from provoco.base.runtime.host import Host
from provoco.base.store import lines
from provoco.match.rules.shares import Share
from provoco.match.store import matches, shares
from provoco_engine.errors import Refusal
from provoco_engine.text import Text


async def keep_line(host: Host, text: str) -> str:
    """Store a line that is too long for a control's id, and give the key that finds it."""
    async with host.transaction() as db:
        return await lines.keep(db, text, host.now().wall)


@asynccontextmanager
async def sharing(host: Host, share: Share) -> AsyncIterator[int]:
    """Save a share and give its id. If posting it fails, it may be shared again at once.

    The share is kept even then, since Discord may have taken the post all the same.
    """
    async with host.transaction() as db:
        wall = host.now().wall
        await matches.get(db, share.match_id)  # It may have been erased meanwhile.
        if await shares.is_repeated(db, share, wall):
            raise Refusal(Text("That's already shared here. Look for it among the latest posts."))
        share_id = await shares.add(db, share, wall)
    try:
        yield share_id
    except Exception:
        async with host.transaction() as db:
            await shares.allow_again(db, share_id)
        raise
