"""Slows a loop of failed starts. Discord resets the token of a bot that connects too often."""

import contextlib
import time
from pathlib import Path

FREE_FAILURES = 2
FIRST_PAUSE, LONGEST_PAUSE = 5, 600
FORGOTTEN_AFTER = 3600


def pause(database: Path) -> float:
    """The seconds to wait before this start."""
    extra = _failures(database) - FREE_FAILURES
    return min(FIRST_PAUSE << extra - 1, LONGEST_PAUSE) if extra > 0 else 0


def note_failure(database: Path) -> None:
    with contextlib.suppress(OSError):  # The failure itself is what must be reported.
        _file(database).write_text("x" * (_failures(database) + 1))


def forget(database: Path) -> None:
    _file(database).unlink(missing_ok=True)


def _failures(database: Path) -> int:
    """The file has a character for each."""
    try:
        status = _file(database).stat()
    except OSError:
        return 0
    return status.st_size if time.time() - status.st_mtime < FORGOTTEN_AFTER else 0


def _file(database: Path) -> Path:
    return Path(f"{database}.failures")
