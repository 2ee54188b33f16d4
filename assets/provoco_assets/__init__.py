"""Themes, fonts, rules cards, puzzles and translations, as data."""

import json
import tomllib
from functools import cache
from importlib import resources
from typing import Any


def load(name: str) -> dict[str, Any]:
    """The contents of one TOML file in this package, such as `rules/differo`."""
    return tomllib.loads(resources.files(__name__).joinpath(f"{name}.toml").read_text("utf-8"))


@cache
def puzzles(game: str) -> list[dict[str, Any]]:
    """A game's puzzles, if it has any. The list is shared, so don't change it."""
    file = resources.files(__name__).joinpath(f"puzzles/{game}.jsonl")
    lines = file.read_text("utf-8").splitlines() if file.is_file() else []
    return [json.loads(line) for line in lines]


def translation(language: str) -> bytes | None:
    """The `.po` file of a language such as `ja`, if there is one."""
    file = resources.files(__name__).joinpath(f"locales/{language}.po")
    return file.read_bytes() if file.is_file() else None


def font(weight: str) -> bytes:
    """Atkinson Hyperlegible Next, which keeps i, j, l and 1 apart even when they are tiny."""
    name = f"fonts/AtkinsonHyperlegibleNext-{weight}.ttf"
    return resources.files(__name__).joinpath(name).read_bytes()


@cache
def designer(game: str) -> str:
    return str(load(f"rules/{game}")["designer"])
