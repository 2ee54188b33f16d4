"""How a command fails."""


class Failure(Exception):
    """Ends a command with one plain line and a non-zero status."""
