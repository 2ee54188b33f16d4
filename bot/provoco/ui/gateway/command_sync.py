"""Tells Discord of the slash commands, but only when they have changed."""

import contextlib
import hashlib
import json
import logging
from typing import Any

import discord
from discord.app_commands import CommandTree

from provoco.host import notes
from provoco.host.host import Host
from provoco.store import commands

log = logging.getLogger(__name__)


async def sync_if_changed(tree: CommandTree[Any], host: Host) -> None:
    ours = {command.name: command.to_dict(tree) for command in tree.get_commands()}
    digest = hashlib.sha256(
        json.dumps([tree.client.application_id, ours], sort_keys=True).encode()
    ).hexdigest()
    if digest == await commands.synced(host.db):
        # Something else may have replaced them, such as a trial run with the same token.
        with contextlib.suppress(discord.HTTPException):
            if {command.name for command in await tree.fetch_commands()} == ours.keys():
                return
    await tree.sync()
    await notes.commands_synced(host, digest)
    log.info("Synced the slash commands")
