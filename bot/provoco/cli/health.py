"""The running bot reports its health in a file beside the database, for `provoco health`."""

import contextlib
import time
from pathlib import Path

from provoco.cli.failure import Failure

REPORT_EVERY = 15
STALE_AFTER = 90
HEALTHY = "Healthy."


def report(database: Path, problem: str | None) -> None:
    with contextlib.suppress(OSError):
        if _file(database).read_text("utf-8") == (problem or HEALTHY):
            _file(database).touch()  # Writing it again would only wear the disk.
            return
    unfinished = Path(f"{_file(database)}.unfinished")
    unfinished.write_text(problem or HEALTHY, "utf-8")
    unfinished.replace(_file(database))


def withdraw(database: Path) -> None:
    _file(database).unlink(missing_ok=True)


def read(database: Path) -> str:
    try:
        age = time.time() - _file(database).stat().st_mtime
        text = _file(database).read_text("utf-8")
    except OSError:
        raise Failure(f"No bot is running on {database}.") from None
    if age > STALE_AFTER:
        raise Failure(f"The bot hasn't reported for {age:.0f} seconds. Restart it.")
    if text != HEALTHY:
        raise Failure(text)
    return text


def _file(database: Path) -> Path:
    return Path(f"{database}.health")
