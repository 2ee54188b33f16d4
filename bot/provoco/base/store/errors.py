"""What can go wrong with the database."""

import sqlite3
from pathlib import Path

from provoco_engine.errors import Refusal
from provoco_engine.text import Text

LOCKED = (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED, sqlite3.SQLITE_PROTOCOL)
DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
OUTAGES = {
    **dict.fromkeys(LOCKED, Text("database is locked")),
    sqlite3.SQLITE_FULL: Text("the disk is full"),
    sqlite3.SQLITE_NOMEM: Text("memory is short"),
    **dict.fromkeys(
        (
            sqlite3.SQLITE_IOERR,
            sqlite3.SQLITE_READONLY,
            sqlite3.SQLITE_CANTOPEN,
            sqlite3.SQLITE_PERM,
        ),
        Text("the disk can't be written"),
    ),
}
"""Any other code means a fault in our own SQL, which is a bug and not an outage."""


def code_of(error: BaseException) -> int | None:
    """SQLite's primary result code, which is the low byte of the extended one."""
    code: int | None = getattr(error, "sqlite_errorcode", None)
    return code and code & 0xFF


class BadDatabase(Exception):
    """The file can't be used. The message is one line, for the operator."""

    @staticmethod
    def because(path: Path, error: Exception) -> "BadDatabase":
        cause = error.strerror if isinstance(error, OSError) else error
        return BadDatabase(f"Can't use the database {path}: {cause}. Check PROVOCO_DATABASE.")


class NotSaved(Refusal):
    """The database can't be written for now. The transaction changed nothing."""

    def __init__(self, code: int) -> None:
        super().__init__(
            Text(
                "I couldn't save that ({cause}), so nothing has changed. "
                "The clocks are stopped until I can. Try again in a few minutes.",
                cause=OUTAGES[code],
            )
        )


class Damaged(Exception):
    """Part of the file can't be read. Games that don't touch that part go on."""
