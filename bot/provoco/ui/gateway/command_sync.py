"""Tells Discord of the slash commands, but only when they have changed."""

import contextlib
import hashlib
import json
import logging
from typing import Any

import discord
from discord import app_commands
from discord.app_commands import CommandTree

from provoco.host import notes
from provoco.host.host import Host
from provoco.store import commands
from provoco.ui.messages.languages import catalog_for
from provoco_engine.text import say

log = logging.getLogger(__name__)


class CatalogTranslator(app_commands.Translator):
    """Translates what `commands.translatable` has marked. Names of commands stay as they are."""

    async def translate(
        self, string: app_commands.locale_str, locale: discord.Locale, _: Any
    ) -> str | None:
        words = string.extras.get("words", string.message)
        translated = say(words, catalog_for(str(locale)))
        return None if translated == string.message else translated


async def sync_if_changed(tree: CommandTree[Any], host: Host) -> None:
    translator = tree.translator
    assert translator is not None
    ours = {
        each.name: await each.get_translated_payload(tree, translator)
        for each in tree.get_commands()
    }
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
