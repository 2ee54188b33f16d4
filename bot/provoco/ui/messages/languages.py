"""The catalog for each of Discord's locales."""

import gettext
import io
from functools import cache

import provoco_assets
from provoco_engine.text import ENGLISH, Catalog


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
