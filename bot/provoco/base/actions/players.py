"""Notes each player's language."""

import contextlib

from provoco.base.rules.players import Player
from provoco.base.runtime.host import Host
from provoco.base.store import players
from provoco.base.store.errors import NotSaved


async def note_language(host: Host, player: Player, language: str) -> None:
    """Save a stored player's Discord language, since a DM has no interaction to read it from."""
    if await players.last_language(host.db, player) not in (None, language):
        with contextlib.suppress(NotSaved):  # Their next click will do as well.
            async with host.transaction() as db:
                await players.save_last_language(db, player, language)
