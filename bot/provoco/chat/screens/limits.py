"""Discord's limits on a message. `layout` holds every message to them, so that none is refused."""

import logging
from collections.abc import Sequence
from typing import NamedTuple, TypeVar

log = logging.getLogger(__name__)

Item = TypeVar("Item")

# In characters.
MAX_CONTENT_LENGTH, MAX_EMBED_LENGTH, MAX_PANEL_LENGTH = 2000, 4096, 4000
MAX_ID_LENGTH = MAX_LABEL_LENGTH = 100
MAX_BUTTON_LENGTH = 80
MAX_ALT_TEXT_LENGTH = 1024

MAX_OPTIONS = 25
BUTTONS_A_ROW = 5


class Room(NamedTuple):
    """For the controls of one message."""

    rows: int
    components: int
    """A row counts as one, and so does each control."""

    def holds(self, rows: Sequence[Sequence[object]]) -> bool:
        rows = _wrapped(rows)
        return len(rows) <= self.rows and len(rows) + sum(map(len, rows)) <= self.components

    def fitted(self, rows: Sequence[Sequence[Item]]) -> list[list[Item]]:
        """Long rows wrap. Any excess goes from the top, since the ways on are at the foot."""
        kept = _wrapped(rows)
        while not self.holds(kept):
            log.error("A message had no room for %s", kept.pop(0))
        return kept


ON_A_POST = Room(rows=5, components=30)
IN_A_PANEL = Room(rows=36, components=36)  # Its box, text, picture and news take four of the 40.


def in_rows(buttons: Sequence[Item]) -> list[list[Item]]:
    return [list(buttons[at : at + BUTTONS_A_ROW]) for at in range(0, len(buttons), BUTTONS_A_ROW)]


def shortened(text: str, most: int) -> str:
    """A message loses its middle, since its title is at one end and its question at the other."""
    if len(text) <= most:
        return text
    log.error("A message had %s characters, and room for %s", len(text), most)
    return f"{text[: most // 2]}…{text[1 - most // 2 :]}"


def _wrapped(rows: Sequence[Sequence[Item]]) -> list[list[Item]]:
    return [part for row in rows for part in in_rows(row)]
