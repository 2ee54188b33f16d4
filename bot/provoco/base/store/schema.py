"""The file's format, and the numbered migrations that bring an older file up to date."""

import logging
import sqlite3
from contextlib import closing
from importlib import resources
from pathlib import Path

from provoco.base.store.errors import BadDatabase

log = logging.getLogger(__name__)

APPLICATION_ID = int.from_bytes(b"Prov")
OLDEST_SQLITE = (3, 37)  # for STRICT tables

_FOLDER = resources.files(__package__).joinpath("migrations")
_FILES = sorted(file.name for file in _FOLDER.iterdir() if file.name.endswith(".sql"))
MIGRATIONS = [_FOLDER.joinpath(name).read_text("utf-8") for name in _FILES]
"""A file of format n has had the first n of these."""


def require_recent_sqlite() -> None:
    """Refuse an SQLite so old that it would call our tables malformed."""
    if sqlite3.sqlite_version_info < OLDEST_SQLITE:
        found, needed = sqlite3.sqlite_version, ".".join(map(str, OLDEST_SQLITE))
        raise BadDatabase(
            f"This Python has SQLite {found}, and Provoco needs {needed} or later. "
            "Upgrade SQLite, or use the Docker image."
        )


def prepare(path: Path) -> None:
    """Create or migrate the file. One that is newer, or not ours, is refused untouched."""
    require_recent_sqlite()
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        version = format_of(connection, path)
        connection.execute("PRAGMA journal_mode = WAL")
        is_older = 0 < version < len(MIGRATIONS)
        if is_older:
            _copy(connection, Path(f"{path}.format-{version}"))
        # This always writes, so a file that can't be written is found out now.
        connection.executescript(
            f"BEGIN IMMEDIATE; {''.join(MIGRATIONS[version:])};"
            f"PRAGMA application_id = {APPLICATION_ID};"
            f"PRAGMA user_version = {len(MIGRATIONS)}; COMMIT;"
        )
        if is_older:
            log.info("Migrated the database from format %s to %s", version, len(MIGRATIONS))


def _copy(connection: sqlite3.Connection, target: Path) -> None:
    target.unlink(missing_ok=True)
    target.touch(0o600)
    with closing(sqlite3.connect(target)) as copy:
        connection.backup(copy)
    log.info("Copied the database to %s, before migrating it", target)


def format_of(connection: sqlite3.Connection, path: Path) -> int:
    """The format of a file that we can use. An empty file has format 0."""
    owner, version, tables = connection.execute(
        "SELECT *, (SELECT count(*) FROM sqlite_schema)"
        " FROM pragma_application_id, pragma_user_version"
    ).fetchone()
    if owner != APPLICATION_ID and (owner or version or tables):
        raise BadDatabase(f"{path} is another program's database. Check PROVOCO_DATABASE.")
    if version > len(MIGRATIONS):
        raise BadDatabase(f"{path} was written by a newer Provoco. Upgrade this one to open it.")
    return int(version)
