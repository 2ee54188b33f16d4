"""The operator's settings, from the environment or from `.env` in the working directory."""

import os
from pathlib import Path

from provoco.cli import env_file
from provoco.cli.failure import Failure


def setting(name: str) -> str | None:
    return os.environ.get(name) or env_file.read(name)


def database() -> Path:
    return Path(setting("PROVOCO_DATABASE") or "provoco.db").expanduser()


def token() -> str:
    text = setting("DISCORD_TOKEN") or ""
    if not text and (file := setting("DISCORD_TOKEN_FILE")):
        text = env_file.text_of(Path(file).expanduser())
    text = text.strip()
    if not text:
        raise Failure("No token. Put DISCORD_TOKEN=... in .env or in the environment.")
    if not (text.isascii() and text.isprintable()):
        raise Failure("The token has stray characters. Copy it again from the developer portal.")
    return text
