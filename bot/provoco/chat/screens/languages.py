"""The languages that Provoco speaks, and their catalogs."""

import gettext
import io
from functools import cache

import provoco_assets
from provoco.base.rules.players import AUTO
from provoco_engine.text import ENGLISH, Catalog

LANGUAGES = {"en": "English", "ja": "日本語"}
"""By code, each with its own name for itself. All but English have a `.po` file."""


def language_for(locale: str, chosen: str = AUTO) -> str:
    """The chosen language, or else that of one of Discord's locales, or else English."""
    spoken = (each for each in (chosen, locale.partition("-")[0]) if each in LANGUAGES)
    return next(spoken, "en")


@cache
def catalog_for(locale: str) -> Catalog:
    """English, unless the locale's language has a `.po` file. That is compiled on first use."""
    source = provoco_assets.translation(locale.partition("-")[0])
    return compiled(source) if source else ENGLISH


def compiled(source: bytes) -> Catalog:
    # Imported here, since a bot that only speaks English has no use for Babel.
    from babel.messages import mofile, pofile

    binary = io.BytesIO()
    mofile.write_mo(binary, pofile.read_po(io.BytesIO(source)))
    binary.seek(0)
    return gettext.GNUTranslations(binary)
