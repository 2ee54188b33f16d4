"""A backup a day, in a `backups` folder beside the database."""

import asyncio
import glob
import logging
from datetime import UTC, datetime, timedelta
from pathlib import Path

from provoco.core.times import DAY, HOUR, MINUTE
from provoco.host.host import Host
from provoco.store import files
from provoco.store.errors import BadDatabase

log = logging.getLogger(__name__)

KEPT_FOR = timedelta(days=14)
AFTER_START = 10 * MINUTE  # A start has enough to do.


async def back_up_daily(host: Host) -> float:
    """Take today's backup if there is none, and give the seconds until the next."""
    now, path = datetime.fromtimestamp(host.now().wall, UTC), host.database.path
    folder = path.with_name("backups")
    target = folder / f"{path.name}.{now:%Y-%m-%d}"
    try:
        await asyncio.to_thread(_prune, path, folder, now)
        if not target.exists():
            await files.copy(path, target)
            log.info("Backed up to %s", target)
    except (BadDatabase, OSError) as error:
        log.warning("No backup today so far: %s", error)
        return HOUR
    return DAY - now.timestamp() % DAY + MINUTE


def _prune(path: Path, folder: Path, now: datetime) -> None:
    folder.mkdir(exist_ok=True)
    name = glob.escape(path.name)
    # Either way, since a copy that was made while the system's date was fast must go too.
    earliest, latest = now - KEPT_FOR, now + KEPT_FOR
    for backup in folder.glob(f"{name}.[0-9][0-9][0-9][0-9]-[0-9][0-9]-[0-9][0-9]*"):
        day = backup.name.removeprefix(f"{path.name}.")[:10]
        if not f"{earliest:%Y-%m-%d}" < day < f"{latest:%Y-%m-%d}":
            backup.unlink()
    for before_migration in path.parent.glob(f"{name}.format-*"):
        if not earliest.timestamp() < before_migration.stat().st_mtime < latest.timestamp():
            before_migration.unlink()
