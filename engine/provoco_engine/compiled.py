"""Imports a module's compiled build in place of its source, if there is one of that very source.

Installing compiles each `.py` that has a `.pxd` beside it, into a folder that is named after
their contents. After an edit no folder has the right name, and the files run as they are.
"""

import hashlib
import sys
from importlib.machinery import EXTENSION_SUFFIXES, ModuleSpec
from importlib.util import spec_from_file_location
from pathlib import Path

PACKAGE = Path(__file__).parent
_TYPES = sorted(PACKAGE.rglob("*.pxd"))
# What bits.pxd declares is built into the others.
MODULES = [each.with_suffix(".py") for each in _TYPES if each.stem != "bits"]
_DIGEST = hashlib.sha256(b"".join(map(Path.read_bytes, _TYPES + MODULES))).hexdigest()
FOLDER = PACKAGE / "_built" / f"{sys.implementation.cache_tag}-{_DIGEST[:16]}"
IS_COMPILED = FOLDER.exists()


class Finder:
    @staticmethod
    def find_spec(name: str, *_: object) -> ModuleSpec | None:
        if not name.startswith(f"{PACKAGE.name}."):
            return None
        file = FOLDER / (name.replace(".", "/") + EXTENSION_SUFFIXES[0])
        return spec_from_file_location(name, file) if file.exists() else None


if IS_COMPILED and __package__:  # The build only reads the names above.
    sys.meta_path.insert(0, Finder)
