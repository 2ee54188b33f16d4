"""The operator's settings, from the environment or from `.env` in the working directory."""

import os
import re
from pathlib import Path

from provoco.cli import env_file
from provoco.cli.failure import Failure


def setting(name: str) -> str | None:
    return os.environ.get(name) or env_file.read(name)


def named(name: str) -> str:
    """With where it came from, since one in the environment silently wins over `.env`."""
    return f"{name} in {'the environment' if os.environ.get(name) else '.env'}"


def database() -> Path:
    if not (text := setting("PROVOCO_DATABASE")):
        return Path("provoco.db")
    path = Path(text).expanduser()
    if text != text.strip().strip("\"'`<>“”‘’"):
        cause = "has quotes, brackets or spaces around it. Leave them out"
    elif path.is_dir():
        cause = f"is a folder, {path}. Name a file in it"
    elif not path.parent.is_dir():
        cause = f"is in {path.parent}, which doesn't exist. Create it for this user"
    else:
        return path
    raise Failure(f"{named('PROVOCO_DATABASE')} {cause}.")


def token_source() -> str:
    if setting("DISCORD_TOKEN"):
        return named("DISCORD_TOKEN")
    return f"the file named by {named('DISCORD_TOKEN_FILE')}"


def token() -> str:
    text = setting("DISCORD_TOKEN")
    if not text and (file := setting("DISCORD_TOKEN_FILE")):
        try:
            text = env_file.text_of(Path(file).expanduser())
        except Failure as failure:
            raise Failure(f"{failure} It is named by {named('DISCORD_TOKEN_FILE')}.") from None
    elif not text:
        raise Failure("No token. Put DISCORD_TOKEN=... in .env or in the environment.")
    if not re.fullmatch(r"[A-Za-z0-9._-]+", text.strip()):
        raise Failure(
            f"The token from {token_source()} must be letters, digits, dots, - and _ alone. "
            'Take away any quotes, <> or "Bot ". There is no need to reset it.'
        )
    return text.strip()
