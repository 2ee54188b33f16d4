"""People, as the host knows them."""

import re
import unicodedata
from dataclasses import dataclass, field

from provoco_engine.text import Text, Words

AUTO = "auto"  # as a language: whichever Discord is set to
GUEST_ID = -1
RECORDED_ID = -2
MAX_NAME_LENGTH = 32

# The Hangul fillers and the empty Braille cell count as letters or symbols, but show nothing.
_BLANKS = str.maketrans(dict.fromkeys("\u115f\u1160\u3164\uffa0\u2800", " "))
# Invisible characters that belong to what they follow: the tags in a region's flag, and a joiner
# in an emoji or in a script such as Persian.
_JOINED = re.compile(
    "(\U0001f3f4[\U000e0030-\U000e007a]{2,7}\U000e007f|[^\x00-\x7f][\u200c\u200d])"
)


@dataclass(frozen=True, slots=True)
class Settings:
    """A player's own choices. /settings says what each may be."""

    theme: str = "light"
    bottom: str = "white"
    """Whose side is at the bottom of a private board: white, black or mine."""
    confirm_tapped: bool = True
    confirm_typed: bool = False
    text_board: bool = False
    pings: str = "thread"
    """Where turn pings go: thread, dm or off."""
    news: str = "anywhere"
    """Where to hear of a challenge that closes or a game on hold: anywhere, channel or off."""
    auto_vacation: bool = False
    """Whether a vacation starts by itself, in place of a turn's last reminder."""
    takes_challenges: bool = True
    language: str = AUTO


@dataclass(frozen=True, slots=True)
class Player:
    id: int
    """`GUEST_ID` for someone of whom nothing is stored."""
    user_id: int | None
    name: str
    """Empty for the computer, for someone who was erased, and for a name with nothing to show."""
    settings: Settings = field(default_factory=Settings)

    @property
    def is_erased(self) -> bool:
        return self.id > 0 and self.user_id is None

    @property
    def label(self) -> Words:
        if name := as_name(self.name):
            return name
        if self.id == COMPUTER.id:
            return Text("Computer")
        if self.id == EVERYONE.id:
            return Text("The crowd")
        return Text("Anonymous") if self.user_id is None else Text("Player")


COMPUTER = Player(0, None, "")
EVERYONE = Player(-4, None, "")  # `archive.ANYONE` has -3.
"""The stand-in player for the crowd: everyone who can see the game."""


def guest(user_id: int, name: str) -> Player:
    """A Discord user who has not been looked up in the database, or is not in it."""
    return Player(GUEST_ID, user_id, as_name(as_name(name)[:MAX_NAME_LENGTH]))


def named_in_record(name: str) -> Player:
    """A seat in an imported game. It is only a name, and never anybody whom the host knows."""
    name = name if name.strip("?-* ") else ""  # Those stand for an unknown name.
    return Player(RECORDED_ID, None, as_name(as_name(name)[:MAX_NAME_LENGTH]))


def as_name(text: str) -> str:
    """The text as a printable name, or empty if there would be nothing to see."""
    name = " ".join(printable(text).translate(_BLANKS).split())
    return name if any(unicodedata.category(char)[0] in "LNPS" for char in name) else ""


def printable(text: str) -> str:
    """The text without characters that could break a line or reverse its direction."""
    return _legible(" ".join(text.split()))


def printable_lines(text: str) -> str:
    """As `printable`, but with its lines and indents."""
    kept = (_legible(line.replace("\t", " ")).rstrip() for line in text.splitlines())
    return "\n".join(kept).strip("\n")


def _legible(text: str) -> str:
    return "".join(
        piece if _JOINED.fullmatch(piece) and _visible(piece[0]) else _visible(piece)
        for piece in _JOINED.split(text)
    )


def look_alike(one: Player, other: Player) -> bool:
    """Whether a reader could take one's name for the other's."""
    names = {unicodedata.normalize("NFKC", _visible(str(each.label))) for each in (one, other)}
    return len({name.casefold() for name in names}) == 1


def _visible(text: str) -> str:
    return "".join(char for char in text if unicodedata.category(char) not in ("Cc", "Cf"))
