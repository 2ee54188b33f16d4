"""A backup a day, in a `backups` folder beside the database."""

import asyncio
import glob
import logging
from datetime import UTC, datetime
from pathlib import Path

from provoco.base.rules.times import DAY, HOUR, MINUTE, age
from provoco.base.runtime.host import Host
from provoco.base.store import files
from provoco.base.store.errors import BadDatabase

log = logging.getLogger(__name__)

KEPT_FOR = 14 * DAY
AFTER_START = 10 * MINUTE  # Start-up is busy enough without a backup.


async def back_up_daily(host: Host) -> float:
    """Take today's backup if there is none, and give the seconds until the next."""
    now, path = datetime.fromtimestamp(host.now().wall, UTC), host.database.path
    folder = path.with_name("backups")
    target = folder / f"{path.name}.{now:%Y-%m-%d}"
    try:
        await asyncio.to_thread(_prune, path, folder, now.timestamp())
        if not target.exists():
            await files.copy(path, target)
            log.info("Backed up to %s", target)
    except (BadDatabase, OSError) as error:
        log.warning("No backup today so far: %s", error)
        return HOUR
    return DAY - now.timestamp() % DAY + MINUTE


def _prune(path: Path, folder: Path, wall: float) -> None:
    folder.mkdir(exist_ok=True)
    name = glob.escape(path.name)
    for backup in folder.glob(f"{name}.[0-9][0-9][0-9][0-9]-[0-9][0-9]-[0-9][0-9]*"):
        day = datetime.fromisoformat(backup.name.removeprefix(f"{path.name}.")[:10] + "T00:00Z")
        if age(day.timestamp(), wall) >= KEPT_FOR:
            backup.unlink()
    for before_migration in path.parent.glob(f"{name}.format-*"):
        if age(before_migration.stat().st_mtime, wall) >= KEPT_FOR:
            before_migration.unlink()
