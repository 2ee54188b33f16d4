"""The `provoco` command, pointed at the stand-in: `python -m tests.loopback.launch PORT run`."""

import asyncio
import atexit
import gc
import json
import os
import pkgutil
import sys
from types import SimpleNamespace

from provoco.cli import main

REMOVED = "an attribute that is no longer there"


def refuse_other_hosts(event, arguments):
    if event == "socket.connect" and arguments[1][0] != "127.0.0.1":
        raise RuntimeError(f"A test tried to reach {arguments[1]}")


def start_sooner():
    """Leave out translating, and drawing and reading ahead, which one whole game covers."""
    from discord.app_commands import commands, transformers

    from provoco.host import background
    from provoco.ui.client import Bot

    commands.Locale = transformers.Locale = []
    Bot.warm_up = lambda _: asyncio.sleep(0)
    background.puzzle_book = SimpleNamespace(games=list)


def collect_less():
    """A quarter of a short run would go on looking for garbage among modules."""
    gc.set_threshold(200_000)  # until the bot sets its own
    atexit.register(gc.freeze)


if __name__ == "__main__":  # The bot's worker processes import this module too.
    if os.environ.get("START_SOONER"):
        collect_less()

    import discord
    import yarl

    address = f"127.0.0.1:{sys.argv.pop(1)}"
    discord.http.Route.BASE = f"http://{address}/api"
    discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(f"ws://{address}/gateway")
    sys.addaudithook(refuse_other_hosts)
    if os.environ.get("START_SOONER") and sys.argv[1] == "run":
        start_sooner()
    for target, value in json.loads(os.environ.get("SHORTENED", "{}")).items():
        path, _, name = target.rpartition(".")
        owner = pkgutil.resolve_name(path)
        assert hasattr(owner, name), target
        setattr(owner, name, property() if value == REMOVED else value)
    main()
