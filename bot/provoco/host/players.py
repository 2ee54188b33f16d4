"""What people change about themselves."""

import contextlib
from dataclasses import replace
from typing import Any

from provoco.core import challenges
from provoco.core.match import Status
from provoco.core.players import Player
from provoco.core.times import Now
from provoco.host.editing import Edit
from provoco.host.host import Host
from provoco.host.vacations import availability_changed
from provoco.store import blocks, erasure, matches, players
from provoco.store.errors import NotSaved
from provoco_engine.errors import Refusal
from provoco_engine.text import Text

MOST_BLOCKED = 100


async def change_settings(host: Host, player: Player, **changes: Any) -> None:
    async with host.transaction() as db:
        player = await players.enrol(db, player)
        player = replace(player, settings=replace(player.settings, **changes))
        await players.save_settings(db, player)


async def note_language(host: Host, player: Player, language: str) -> None:
    """A DM comes with no interaction to tell its reader's language. Nothing is kept of a guest."""
    if await players.last_language(host.db, player) not in (None, language):
        with contextlib.suppress(NotSaved):  # Their next click will do as well.
            async with host.transaction() as db:
                await players.save_last_language(db, player, language)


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
    """By their id, or by their fingerprint if they were erased. Says whether they were blocked."""
    async with host.transaction() as db:
        await availability_changed(db, player)
        if isinstance(other, bytes):
            return await blocks.remove_erased(db, player, other)
        return await blocks.remove(db, player, other)


async def forget(host: Host, player: Player, now: Now) -> None:
    async with host.transaction() as db:
        await erasure.forget_player(db, player, now)
