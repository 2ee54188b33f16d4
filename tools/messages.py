"""Extracts every template to `locales/provoco.pot`, and brings each `.po` file into line with it.

Run `python -m tools.messages`. A new sentence gets an empty entry, and an unused one is dropped.
"""

import ast
import io
import tomllib
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from babel.messages import Catalog, pofile
from babel.messages.extract import extract_from_dir

ROOT = Path(__file__).parents[1]
TEMPLATE = ROOT / "assets/provoco_assets/locales/provoco.pot"
FOLDERS = ("engine", "bot", "assets")

Found = Iterator[tuple[int, str, tuple[str, ...], list[str]]]
"""Babel's form: a line, the gettext function that would look it up, its arguments, comments."""


def from_source(file: Any, *_: object, **__: object) -> Found:
    """Babel's own reader of Python misses a call within an argument, and a `context=`."""
    calls = (node for node in ast.walk(ast.parse(file.read())) if isinstance(node, ast.Call))
    for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
        function = {"Text": "gettext", "Plural": "ngettext"}.get(ast.unparse(call.func))
        if function is None:
            continue
        context = [each.value for each in call.keywords if each.arg == "context"]
        strings = tuple(ast.literal_eval(each) for each in [*context, *call.args])
        yield call.lineno, "pgettext" if context else function, strings, []


def from_rules_card(file: Any, *_: object, **__: object) -> Found:
    card = tomllib.load(file)
    for page in [card, *card.get("page", []), *card.get("exercise", [])]:
        yield from ((1, "gettext", (page[key],), []) for key in ("title", "text") if key in page)


def extract() -> bytes:
    catalog = Catalog(project="Provoco", charset="utf-8")
    methods: Any = [
        ("**.py", from_source),
        ("**/rules/*.toml", from_rules_card),
        ("**/house-rules.toml", from_rules_card),
    ]
    for folder in FOLDERS:
        for name, _, message, _, context in extract_from_dir(ROOT / folder, methods):
            catalog.add(message, locations=[(name, 0)], context=context)
    output = io.BytesIO()
    # With no dates and no line numbers, the file changes only when the words do.
    pofile.write_po(output, catalog, width=100, omit_header=True, include_lineno=False)
    return output.getvalue()


def updated(translation: Path) -> bytes:
    catalog = pofile.read_po(io.BytesIO(translation.read_bytes()))
    template = pofile.read_po(io.BytesIO(TEMPLATE.read_bytes()))
    catalog.update(template, no_fuzzy_matching=True, update_creation_date=False)
    output = io.BytesIO()
    pofile.write_po(output, catalog, width=100, ignore_obsolete=True, include_lineno=False)
    return output.getvalue()


if __name__ == "__main__":
    TEMPLATE.write_bytes(extract())
    for translation in TEMPLATE.parent.glob("*.po"):
        translation.write_bytes(updated(translation))
