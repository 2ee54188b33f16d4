"""The database as a file, from outside the bot: looking it over, and copying it."""

import asyncio
import os
import sqlite3
from contextlib import closing
from pathlib import Path

import aiosqlite

from provoco.base.store import schema
from provoco.base.store.errors import BadDatabase


def examine(path: Path, thoroughly: bool = False) -> int:
    """The format of a sound database. Safe while the bot runs, and changes nothing."""
    schema.require_recent_sqlite()
    try:
        path.stat()
        with closing(sqlite3.connect(_existing(path), uri=True)) as connection:
            version = schema.format_of(connection, path)
            if thoroughly and connection.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
                raise BadDatabase(f"{path} is damaged. Restore a backup.")
            return version
    except (OSError, sqlite3.Error) as error:
        raise BadDatabase.because(path, error) from None


async def copy(path: Path, target: Path) -> None:
    """A consistent copy while the bot runs. It gets its name only once it is whole."""
    await asyncio.to_thread(examine, path)
    unfinished = target.with_name(f"{target.name}.unfinished")
    try:
        unfinished.unlink(missing_ok=True)
        unfinished.touch(0o600)
        try:
            async with aiosqlite.connect(_existing(path), uri=True) as connection:
                try:
                    await connection.execute("VACUUM INTO ?", (str(unfinished),))
                finally:
                    await connection.interrupt()  # A bot that is stopping doesn't wait for it.
            await asyncio.to_thread(_flush, unfinished)
            unfinished.replace(target)
        finally:
            unfinished.unlink(missing_ok=True)
    except (OSError, sqlite3.Error) as error:
        cause = error.strerror if isinstance(error, OSError) else error
        raise BadDatabase(f"Can't copy the database to {target}: {cause}.") from None


def _existing(path: Path) -> str:
    return f"{path.resolve().as_uri()}?mode=rw"


def _flush(path: Path) -> None:
    with path.open("r+b") as file:
        os.fsync(file.fileno())
