"""Keeping a player's notes on a game."""

from provoco.core import notes
from provoco.core.match import Match
from provoco.core.players import Player
from provoco.host.host import Host
from provoco.store import matches
from provoco.store import notes as stored


async def save(host: Host, match_id: int, player: Player, text: str) -> Match:
    async with host.transaction() as db:
        match = await matches.get(db, match_id)
        notes.require_own(match, player)
        await stored.save(db, match_id, player, notes.tidied(text))
        return match
