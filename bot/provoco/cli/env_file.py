"""Reads a setting from `.env`. python-dotenv alone would skip a bad line, and use the default."""

import io
import json
import re
from pathlib import Path

from dotenv import dotenv_values
from dotenv.parser import parse_stream

from provoco.cli.failure import Failure

FILE = Path(".env")
_QUOTED = re.compile(r"""([^=]*=\s*)(["'])(.*?)\2(\s*(?:#.*)?\s*)""")


def read(name: str) -> str | None:
    """A bad line that doesn't mention `name` may be another program's, and is passed over."""
    source = ""
    for line in parse_stream(io.StringIO(text_of(FILE) if FILE.is_file() else "", newline=None)):
        text = line.original.string
        if line.value is not None:
            source += _with_plain_backslashes(text)
        elif re.search(rf"(?im)^[^#=\n]*\b{name}\b", text):
            # The line itself is not shown, since it may hold the token.
            number = line.original.line + text.removesuffix(text.lstrip()).count("\n")
            raise Failure(
                f"Line {number} of .env can't be read. Write {name}=..., and close any quote."
            )
    return dotenv_values(stream=io.StringIO(source)).get(name)


def text_of(file: Path) -> str:
    try:
        data = file.read_bytes()
        return data.decode(json.detect_encoding(data))  # PowerShell writes UTF-16.
    except (OSError, UnicodeError):
        raise Failure(f"Can't read {file}. Save it as UTF-8, readable by this user.") from None


def _with_plain_backslashes(line: str) -> str:
    """In a Windows path, `\\t` is no tab. A path whose backslashes are all doubled is left so."""
    found = _QUOTED.fullmatch(line)
    if not found or "\\" not in found[3].replace("\\\\", ""):
        return line
    start, quote, value, end = found.groups()
    return start + quote + value.replace("\\", "\\\\") + quote + end
