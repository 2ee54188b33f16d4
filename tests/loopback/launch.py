"""The `provoco` command, pointed at the stand-in: `python -m tests.loopback.launch PORT run`."""

import json
import os
import pkgutil
import sys

from provoco.cli import main

REMOVED = "an attribute that is no longer there"


IGNORED = "an attribute that can be set, to no effect"
STAND_INS = {REMOVED: property(), IGNORED: property(lambda _: (), lambda *_: None)}


def refuse_other_hosts(event, arguments):
    if event == "socket.connect" and arguments[1][0] != "127.0.0.1":
        raise RuntimeError(f"A test tried to reach {arguments[1]}")


def launch():
    # Imported here because the bot's worker processes import this module too.
    import discord
    import yarl

    address = f"127.0.0.1:{sys.argv.pop(1)}"
    discord.http.Route.BASE = f"http://{address}/api"
    discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(f"ws://{address}/gateway")
    sys.addaudithook(refuse_other_hosts)
    for target, value in json.loads(os.environ.get("SHORTENED", "{}")).items():
        path, _, name = target.rpartition(".")
        owner = pkgutil.resolve_name(path)
        assert hasattr(owner, name) or value == IGNORED, target
        setattr(owner, name, STAND_INS.get(str(value), value))
    main()


if __name__ == "__main__":
    launch()
