"""Tells Discord of the slash commands, but only when they have changed."""

import contextlib
import hashlib
import json
import logging
from typing import Any

import discord
from discord import app_commands
from discord.app_commands import CommandTree

from provoco.base.runtime.host import Host
from provoco.base.store import host_row
from provoco.chat.screens.languages import catalog_for
from provoco_engine.text import ENGLISH, say

log = logging.getLogger(__name__)

ENTRY_POINT = 4  # the type of the command that Discord adds when Activities are turned on
ENTRY_POINT_LEFT_OUT = 50240
SET_BY_DISCORD = ("id", "application_id", "version")


class CatalogTranslator(app_commands.Translator):
    """Translates what `commands.translatable` has marked. Names of commands stay as they are."""

    async def translate(
        self, string: app_commands.locale_str, locale: discord.Locale, _: Any
    ) -> str | None:
        catalog = catalog_for(locale.value)
        if catalog is ENGLISH or "words" not in string.extras:
            return None
        translated = say(string.extras["words"], catalog)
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
    if digest == await host_row.commands_synced(host.db):
        # Something else may have replaced them, such as a trial run with the same token.
        with contextlib.suppress(discord.HTTPException):
            theirs = await tree.fetch_commands()
            if {each.name for each in theirs if each.type.value != ENTRY_POINT} == ours.keys():
                return
    try:
        # Not `tree.sync`, which would translate everything into every locale again.
        await _overwrite(tree.client, list(ours.values()))
    except discord.HTTPException as error:
        if error.code != ENTRY_POINT_LEFT_OUT:
            raise
        await _sync_beside_entry_point(tree.client, list(ours.values()))
    await host.note_commands_synced(digest)
    log.info("Synced the slash commands")


async def _overwrite(client: discord.Client, commands: list[Any]) -> None:
    assert client.application_id is not None
    await client.http.bulk_upsert_global_commands(client.application_id, commands)


async def _sync_beside_entry_point(client: discord.Client, ours: list[Any]) -> None:
    """Sync with the entry point kept. Discord requires that, and discord.py can't do it."""
    assert client.application_id is not None
    theirs: list[Any] = await client.http.get_global_commands(client.application_id)
    kept = [
        {field: value for field, value in each.items() if field not in SET_BY_DISCORD}
        for each in theirs
        if each.get("type") == ENTRY_POINT
    ]
    await _overwrite(client, [*ours, *kept])
