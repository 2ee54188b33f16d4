"""Provoco, a Discord bot for Kashio Fujii's hex-board games. All but `create_bot` is internal."""

from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from provoco.app import Bot
    from provoco.base.runtime.host import Wait

__all__ = ["create_bot"]


def create_bot(
    database_path: str | PathLike[str],
    wait: "Wait | None" = None,
    heartbeat: float = 30.0,
    shards: int | None = None,
) -> "Bot":
    """The bot as an unstarted `discord.AutoShardedClient`.

    `wait(event, seconds)` is how background tasks idle; `seconds` may be None. The uptime is saved
    every `heartbeat` seconds. With `shards` left out, Discord says how many to use.
    """
    # Imported here so that worker processes and the offline commands don't load discord.py.
    from provoco.app import Bot
    from provoco.base.runtime.host import wait_plainly

    return Bot(Path(database_path), wait or wait_plainly, heartbeat, shards)
