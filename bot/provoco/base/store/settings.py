"""Settings, which are stored as JSON."""

import json
from dataclasses import asdict, fields
from functools import lru_cache
from typing import Any, TypeVar, cast

from provoco.base.rules.players import Settings
from provoco.base.rules.servers import ServerSettings

Kind = TypeVar("Kind", Settings, ServerSettings)


def read_settings(kind: type[Kind], text: str) -> Kind:
    """A key that this release doesn't know is passed over, so that it can't stop a game."""
    return cast(Kind, _read(cast(Any, kind), text))


def write_settings(settings: Kind) -> str:
    """Store only what differs from the defaults, so that a changed default reaches the rest."""
    usual = asdict(type(settings)())
    return json.dumps({key: each for key, each in asdict(settings).items() if each != usual[key]})


@lru_cache(maxsize=256)  # Most people have the same ones, and each move reads them many times.
def _read(kind: Any, text: str) -> object:
    stored: dict[str, Any] = json.loads(text)
    return kind(**{each.name: stored[each.name] for each in fields(kind) if each.name in stored})
