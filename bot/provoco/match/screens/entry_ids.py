"""What a control's id holds of a move that is being entered, in any kind of panel."""

from dataclasses import dataclass
from enum import StrEnum

COUNTING = "+"


class Mode(StrEnum):
    """Those of a game's own panel. A feature's panel has a letter of its own."""

    MOVING = "m"
    TRYING = "t"
    PLANNING = "p"


@dataclass(frozen=True, slots=True)
class EntryId:
    mode: str
    source: str
    """Which match, share, attempt or lesson."""
    at: int
    """After how many of its moves the line starts, or on which page."""
    steps: str = ""
    """The line, or the key of a long one."""
    counting: bool = False
    """The picture shows the rules' arithmetic."""
    serial: int = 0
    """Of a match's board."""

    def __str__(self) -> str:
        mode = self.mode + COUNTING if self.counting else self.mode
        return f"{mode}.{self.source}.{self.serial}.{self.at}.{self.steps}"

    @staticmethod
    def read(text: str) -> "EntryId":
        mode, source, serial, at, steps = text.split(".")
        counting, mode = mode.endswith(COUNTING), mode.removesuffix(COUNTING)
        return EntryId(mode, source, int(at), steps, counting, int(serial))
