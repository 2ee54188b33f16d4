"""Reads a setting from `.env`. python-dotenv alone would skip a bad line, and use the default."""

import difflib
import io
import json
import os
import re
import unicodedata
from pathlib import Path

from dotenv import dotenv_values
from dotenv.parser import Binding, parse_stream

from provoco.cli.failure import Failure
from provoco_engine.notation import plain

FILE = Path(".env")
MISNAMED = (".env.txt", "env.txt", ".env.rtf", "env")
_UNCLOSED = "has a quote that isn't closed at the end of its value. Close it, or use none."
_QUOTED = re.compile(r"""([^=]*=\s*)(["'])(.*?)\2(\s*(?:#.*)?\s*)""")


def read(name: str) -> str | None:
    """No message shows a value, since it may be the token."""
    lines = list(parse_stream(io.StringIO(_text(FILE), newline=None)))
    source = "".join(_with_plain_backslashes(line) for line in lines if line.key and not line.error)
    values = dotenv_values(stream=io.StringIO(source))
    for line in lines:
        if problem := _problem(line, name, values):
            text = line.original.string
            number = line.original.line + text.removesuffix(text.lstrip()).count("\n")
            raise Failure(f"Line {number} of .env {problem}")
    if not values.get(name):
        for other in map(Path, MISNAMED):
            if os.access(other, os.R_OK) and other.is_file() and _mentions(other, name):
                raise Failure(f"{name} is in {other}, which isn't read. Rename that file to .env.")
    return values.get(name)


def _text(file: Path) -> str:
    try:
        data = file.read_bytes() if file.exists() and not file.is_dir() else b""
        return data.decode(json.detect_encoding(data))  # UTF-8, -16 or -32, BOM or not
    except (OSError, UnicodeError):
        raise Failure(f"Can't read {file}. Save it as UTF-8, readable by this user.") from None


def _mentions(file: Path, name: str) -> bool:
    # `env` may be any file at all, so it is not decoded.
    return name.encode() in file.read_bytes().replace(b"\0", b"")


def _with_plain_backslashes(line: Binding) -> str:
    """In a Windows path, `\\t` is no tab. A path whose backslashes are all doubled is left so."""
    text = line.original.string
    found = _QUOTED.fullmatch(text)
    if not found or "\\" not in found[3].replace("\\\\", ""):
        return text
    start, quote, value, end = found.groups()
    return start + quote + value.replace("\\", "\\\\") + quote + end


def _problem(line: Binding, name: str, values: dict[str, str | None]) -> str | None:
    """Lines that have nothing to do with `name` may belong to another program."""
    text = line.original.string.strip()
    if line.key == name and line.value is not None:
        return _problem_with_value(line.value, text, name, values)
    is_mentioned = re.search(rf"(?m)^[^#=\n]*\b{name.lower()}\b", plain(text))
    if is_mentioned and ("\n" in text or re.match(rf"(export\s+)?{name}\s*=", text)):
        return _UNCLOSED
    if is_mentioned:
        return f"can't be read. Write it as {name}=..."
    key = (line.key or "").upper()
    is_near = difflib.get_close_matches(key, [name], cutoff=0.75)
    # DISCORD_TOKEN and DISCORD_TOKEN_FILE are no slips for each other.
    if is_near and not values.get(name) and f"{key}_FILE" != name and f"{name}_" not in key:
        return f"sets {line.key}, which isn't a setting. Did you mean {name}?"
    return None


def _problem_with_value(
    value: str, text: str, name: str, values: dict[str, str | None]
) -> str | None:
    if "\n" in text or value.endswith(('"', "'")):
        return _UNCLOSED
    if value.startswith(tuple("“”„‘’«「`＂=")) or re.search(r"\s(;|//)|[;,]$", value):
        return f"has stray marks around its value. Write only {name}=..., with any remark after #."
    if any(unicodedata.category(char) == "Cf" for char in value):
        return "has an invisible character. Type it again."
    for variable in re.findall(r"\$\{(\w+)\}", value):
        if variable not in values and variable not in os.environ:
            return f"uses ${{{variable}}}, which isn't set. Set it, or write the value out."
    return None
