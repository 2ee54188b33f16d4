"""The operator's settings, from the environment or from `.env` in the working directory."""

import os
from pathlib import Path

from dotenv import dotenv_values


class Failure(Exception):
    """Ends a command with one plain line and a non-zero status."""


def setting(name: str) -> str | None:
    try:
        return os.environ.get(name) or dotenv_values(".env", encoding="utf-8-sig").get(name)
    except (OSError, UnicodeError):
        raise Failure("Can't read .env. Save it as UTF-8, readable by this user.") from None


def database() -> Path:
    return Path(setting("PROVOCO_DATABASE") or "provoco.db").expanduser()


def token() -> str:
    text = setting("DISCORD_TOKEN") or ""
    if not text and (file := setting("DISCORD_TOKEN_FILE")):
        try:
            text = Path(file).read_text("utf-8-sig")
        except (OSError, UnicodeError):
            raise Failure(f"Can't read {file} as text. Check DISCORD_TOKEN_FILE.") from None
    text = text.strip()
    if not text:
        raise Failure("No token. Put DISCORD_TOKEN=... in .env or in the environment.")
    if not (text.isascii() and text.isprintable()):
        raise Failure("The token has stray characters. Copy it again from the developer portal.")
    return text
