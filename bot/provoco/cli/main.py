"""The `provoco` command. Each subcommand imports what it needs, so that the others start fast."""

import argparse
import asyncio
import contextlib
import io
import logging
import os
import sys
from importlib.metadata import version
from importlib.util import find_spec
from pathlib import Path

from provoco.base.store.errors import BadDatabase
from provoco.cli import config
from provoco.cli.failure import Failure

# simcord, and what its preview needs besides.
DEMO_MODULES = ("simcord", "linkify_it", "markdown_it", "regex")


def main() -> None:
    arguments = _parser().parse_args()
    # discord.py warns that voice is unavailable, and at DEBUG it would log tokens.
    logging.getLogger("discord.client").setLevel(logging.ERROR)
    logging.basicConfig(format="%(asctime)s %(levelname)s %(name)s: %(message)s")
    if isinstance(sys.stdout, io.TextIOWrapper):
        # A pipe's own encoding, on Windows above all, can't carry every name.
        sys.stdout.reconfigure(encoding="utf-8", errors="replace")
    try:
        with contextlib.suppress(KeyboardInterrupt):
            arguments.command(arguments)
        print(end="", flush=True)
    except BrokenPipeError:
        # The reader, such as `head`, has had enough. Python would flush once more as it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(1)
    except PermissionError as error:
        sys.exit(
            f"This user may not use {Path(error.filename or '').absolute()}. "
            "Run it as the bot's user, from the bot's folder."
        )
    except (Failure, BadDatabase) as failure:
        sys.exit(str(failure))


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="provoco", description="Host slow board games on Discord."
    )
    parser.add_argument("--version", action="version", version=f"provoco {version('provoco')}")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    run = commands.add_parser("run", help="host games on Discord")
    run.set_defaults(command=_run)

    demo = commands.add_parser("demo", help="try the bot in a browser, with no token")
    demo.add_argument("--port", type=int, help="serve on this port (default: any free one)")
    demo.add_argument("--no-browser", action="store_true", help="only print the address")
    demo.add_argument("--language", default="en", help="en or ja (default: en)")
    demo.set_defaults(command=_demo)

    show = commands.add_parser("show", help="check a game's record, print it and draw it")
    show.add_argument("record", type=Path, metavar="RECORD")
    show.add_argument("--at", type=int, metavar="N", help="stop after move N")
    show.add_argument("--out", type=Path, help="draw the board to a .png, or the game to a .gif")
    show.set_defaults(command=_show)

    check = commands.add_parser("check", help="test the token, the database and the permissions")
    check.set_defaults(command=_check)

    backup = commands.add_parser("backup", help="copy the database, even while the bot runs")
    backup.add_argument("file", type=Path, metavar="FILE")
    backup.set_defaults(command=_backup)

    health = commands.add_parser("health", help="fail if the running bot has stalled")
    health.set_defaults(command=_health)
    return parser


def _run(_: argparse.Namespace) -> None:
    from provoco.cli.run import new_event_loop, run

    logging.getLogger("provoco").setLevel(logging.INFO)
    with asyncio.Runner(loop_factory=new_event_loop) as runner:
        runner.run(run(config.token(), config.database()))


def _demo(arguments: argparse.Namespace) -> None:
    # simcord makes a client of its own, and discord.py warns about its intents.
    logging.getLogger("discord.state").setLevel(logging.ERROR)
    if not all(map(find_spec, DEMO_MODULES)):
        raise Failure('The demo needs its extra. In the checkout: pip install ".[demo]"')
    from provoco.cli.demo.run import demo

    asyncio.run(demo(arguments.port, not arguments.no_browser, arguments.language))


def _show(arguments: argparse.Namespace) -> None:
    from provoco.cli.show import show

    show(arguments.record, arguments.at, arguments.out)


def _check(_: argparse.Namespace) -> None:
    from provoco.cli.check import check

    asyncio.run(check())


def _backup(arguments: argparse.Namespace) -> None:
    from provoco.base.store.files import copy

    if arguments.file.exists():
        raise Failure(f"{arguments.file} exists. Name a new file.")
    asyncio.run(copy(config.database(), arguments.file))
    print(f"Copied {config.database()} to {arguments.file}.")


def _health(_: argparse.Namespace) -> None:
    from provoco.cli import health

    print(health.read(config.database()))
