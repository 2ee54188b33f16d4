"""What people change about themselves."""

from dataclasses import replace
from typing import Any

from provoco.core.players import Player
from provoco.host.host import Host
from provoco.store import players


async def change_settings(host: Host, player: Player, **changes: Any) -> Player:
    async with host.transaction() as db:
        player = await players.enrol(db, player)
        player = replace(player, settings=replace(player.settings, **changes))
        await players.save_settings(db, player, player.settings)
    return player
