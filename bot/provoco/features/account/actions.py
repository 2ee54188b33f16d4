"""What people change about themselves."""

from dataclasses import replace
from typing import Any

from provoco.base.rules.players import Player
from provoco.base.rules.times import Now
from provoco.base.runtime.host import Host
from provoco.base.store import blocks, erasure, players
from provoco.match.actions.editing import Edit
from provoco.match.actions.vacations import availability_changed, renew_last_reminders
from provoco.match.rules import challenges
from provoco.match.rules.state import Status
from provoco.match.store import matches
from provoco_engine.errors import Refusal
from provoco_engine.text import Text

MOST_BLOCKED = 100


async def change_settings(host: Host, player: Player, **changes: Any) -> None:
    async with host.transaction() as db:
        player = await players.enrol(db, player)
        player = replace(player, settings=replace(player.settings, **changes))
        await players.save_settings(db, player)
        if changes.get("auto_vacation"):
            await renew_last_reminders(db, player, host.now())


async def block(host: Host, player: Player, other: Player) -> None:
    if player.user_id == other.user_id:
        raise Refusal(Text("You can't block yourself. Pick someone else."))
    async with host.transaction() as db:
        player = await players.enrol(db, player)
        named = await blocks.of_player(db, player)
        erased = await blocks.erased_of_player(db, player)
        is_new = all(each.user_id != other.user_id for each in named)
        if is_new and len(named) + len(erased) >= MOST_BLOCKED:
            raise Refusal(
                Text(
                    "You can block {limit} people. Turn challenges off in /settings.",
                    limit=MOST_BLOCKED,
                )
            )
        other = await players.enrol(db, other)
        await blocks.add(db, player, other)
        for match in await matches.of_player(db, player, Status.CHALLENGE):
            if match.side_of(other):  # To them it looks like any other Decline or Withdraw.
                await Edit(db, match, host.now()).save(challenges.decline(match, player))


async def unblock(host: Host, player: Player, other: int | bytes) -> bool:
    """Unblock by id, or by fingerprint if they were erased. Says whether they were blocked."""
    async with host.transaction() as db:
        await availability_changed(db, player)
        if isinstance(other, bytes):
            return await blocks.remove_erased(db, player, other)
        return await blocks.remove(db, player, other)


async def forget(host: Host, player: Player, now: Now) -> None:
    async with host.transaction() as db:
        await erasure.forget_player(db, player, now)
