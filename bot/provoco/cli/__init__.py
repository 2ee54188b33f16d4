"""The `provoco` command, a file for each subcommand."""

from provoco.cli.main import main

__all__ = ["main"]
