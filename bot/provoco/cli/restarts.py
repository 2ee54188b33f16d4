"""Slows a loop of failed starts. Discord resets the token of a bot that connects too often."""

import contextlib
import time
from pathlib import Path

FREE_FAILURES = 2
FIRST_PAUSE, LONGEST_PAUSE = 5, 600
FORGOTTEN_AFTER = 3600
MOST_COUNTED = 100


def pause(database: Path) -> float:
    """The seconds to wait before this start."""
    extra = _failures(database) - FREE_FAILURES
    return min(FIRST_PAUSE * 2.0 ** (extra - 1), LONGEST_PAUSE) if extra > 0 else 0


def note_failure(database: Path) -> None:
    with contextlib.suppress(OSError):  # The failure itself is what must be reported.
        _file(database).write_text(str(min(_failures(database) + 1, MOST_COUNTED)))


def forget(database: Path) -> None:
    _file(database).unlink(missing_ok=True)


def _failures(database: Path) -> int:
    file = _file(database)
    try:
        is_recent = time.time() - file.stat().st_mtime < FORGOTTEN_AFTER
        return int(file.read_text()) if is_recent else 0
    except (OSError, ValueError):
        return 0


def _file(database: Path) -> Path:
    return Path(f"{database}.failures")
