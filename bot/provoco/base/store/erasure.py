"""Erasing a person or a server, across every table."""

from collections.abc import Awaitable, Callable, Sequence
from typing import NamedTuple

from provoco.base.rules.counted_actions import Server
from provoco.base.rules.hooks import Hook
from provoco.base.rules.players import Player
from provoco.base.rules.times import Now
from provoco.base.store import counted_actions, lines, players
from provoco.base.store.database import Writer


class Tables(NamedTuple):
    """What a feature stores of people and servers. A test finds any column that nobody lists."""

    erased: Sequence[str] = ()
    """Each `table.column` that refers to a player, and whose rows /forget-me deletes."""
    kept: Sequence[str] = ()
    """The columns that `FORGET_PLAYER` deals with, or that may go on referring to "Anonymous"."""
    of_server: Sequence[str] = ()
    """The tables with a `guild_id`, whose rows go with their server's data."""


TABLES: Hook[Tables] = Hook()
FORGET_PLAYER: Hook[Callable[[Writer, Player, Now], Awaitable[None]]] = Hook()
"""Called before a player's rows are deleted. Features go in reverse order, so `match` is last."""
EXPIRE: Hook[Callable[[Writer, Now], Awaitable[None]]] = Hook()
"""Called daily, to delete what is kept only for a while."""


async def forget_player(db: Writer, player: Player, now: Now) -> None:
    """Erase a player. Other people's games keep them, but as "Anonymous"."""
    for forget in reversed(db.hooks[FORGET_PLAYER]):
        await forget(db, player, now)
    keep_blocks = "REPLACE INTO erased_blocks SELECT ?, player_id FROM blocks WHERE blocked_id = ?"
    await db.run_long(keep_blocks, await players.fingerprint(db, player), player.id)
    for tables in db.hooks[TABLES]:
        for table, column in (each.split(".") for each in tables.erased):
            await db.run_long(f"DELETE FROM {table} WHERE {column} = ?", player.id)
    nameless = "user_id = NULL, name = '', language = '', settings = '{}'"
    await db.run(f"UPDATE players SET {nameless} WHERE id = ?", player.id)


async def expire(db: Writer, now: Now) -> None:
    await lines.expire(db, now.wall)
    await counted_actions.expire(db, now.wall)
    for delete_old in db.hooks[EXPIRE]:
        await delete_old(db, now)


async def erase_server(db: Writer, guild_id: int) -> None:
    await counted_actions.remove_all(db, Server(guild_id))
    for tables in db.hooks[TABLES]:
        for table in tables.of_server:
            await db.run_long(f"DELETE FROM {table} WHERE guild_id = ?", guild_id)
