"""What can go wrong with the database."""

from pathlib import Path

from provoco_engine.errors import Refusal
from provoco_engine.text import Text


class BadDatabase(Exception):
    """The file can't be used. The message is one line, for the operator."""

    @staticmethod
    def because(path: Path, error: Exception) -> "BadDatabase":
        cause = error.strerror if isinstance(error, OSError) else error
        return BadDatabase(f"Can't use the database {path}: {cause}. Check PROVOCO_DATABASE.")


class NotSaved(Refusal):
    """A transaction failed and changed nothing."""

    def __init__(self, cause: Exception) -> None:
        super().__init__(
            Text(
                "I couldn't save that ({cause}), so nothing has changed. The clocks are "
                "stopped until I can. Try again in a few minutes.",
                cause=str(cause),
            )
        )
