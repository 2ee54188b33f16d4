"""`provoco check`: is all in order, and if not, what should the operator mend?"""

import os
from collections.abc import AsyncIterator
from pathlib import Path

import discord

from provoco.base.rules.players import printable
from provoco.base.store import files, schema
from provoco.base.store.errors import BadDatabase
from provoco.chat.delivery import permissions
from provoco.cli import config
from provoco.cli.failure import Failure
from provoco.cli.run import in_plain_words, slow_search
from provoco_engine.words import all_of, counted

Finding = tuple[bool, str]
"""Whether something is in order, and what to say of it."""

SERVERS_A_PAGE = 200


async def check() -> None:
    findings = [_database(config.database()), _search()]
    try:
        with in_plain_words():
            findings += [finding async for finding in _discord(config.token())]
    except Failure as failure:
        findings.append((False, str(failure)))
    for fine, text in findings:
        print("ok  " if fine else "MEND", text)
    if problems := sum(not fine for fine, _ in findings):
        raise Failure(f"{counted(problems, 'thing')} to mend.")


def _search() -> Finding:
    """Games work either way, so it is nothing to mend."""
    return True, slow_search() or "The computer has its compiled search."


def _database(path: Path) -> Finding:
    for each in (path.resolve().parent, *([path] if path.exists() else [])):
        if not os.access(each, os.W_OK):
            advice = "Create it for this user, or set PROVOCO_DATABASE."
            return False, f"Can't write to {each}. {advice}"
    try:
        schema.require_recent_sqlite()
        if not path.exists():
            return True, f"The database will be created at {path}."
        version = files.examine(path, thoroughly=True)
    except BadDatabase as error:
        return False, str(error)
    return True, f"The database {path} is sound, in format {version}."


async def _discord(token: str) -> AsyncIterator[Finding]:
    """Never connects to the gateway, so it is safe beside a running bot."""
    async with discord.Client(intents=discord.Intents(guilds=True)) as client:
        await client.login(token)
        application = client.application
        assert application is not None
        yield True, f"The token is {client.user}'s."
        if application.bot_public:
            advice = "Turn it off unless you mean that."
            yield True, f"Public Bot is on, so anyone can invite it. {advice}"
        invite = discord.utils.oauth_url(application.id, permissions=permissions.WANTED)
        # discord.py's `fetch_guilds` drops the permissions.
        servers = page = await client.http.get_guilds(SERVERS_A_PAGE)
        while len(page) == SERVERS_A_PAGE:
            page = await client.http.get_guilds(SERVERS_A_PAGE, after=page[-1]["id"])
            servers = [*servers, *page]
    if not servers:
        yield False, f"The bot is in no server. Invite it with {invite}"
        return
    count = counted(len(servers), "server")
    yield True, f"It is in {count}. For one channel, use /admin status there."
    yield True, f"Its invite link is {invite}"
    for server in servers:
        name, rights = printable(server["name"]), discord.Permissions(int(server["permissions"]))
        if lacking := permissions.missing(rights, permissions.WANTED):
            yield False, f"In {name} it lacks {all_of(lacking)}. Invite it again with {invite}"
