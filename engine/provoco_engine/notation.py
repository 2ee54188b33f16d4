"""Reads moves as people type them, and writes positions as text."""

import re
import unicodedata
from functools import lru_cache

from provoco_engine.board import Board
from provoco_engine.errors import UnreadableMove
from provoco_engine.rules import Setup
from provoco_engine.text import Text
from provoco_engine.values import Piece, Side, Step

MAX_MOVE_LENGTH = 100

POINT = r"[a-z][0-9]{1,2}(?![0-9])"
JOINER = r"\s*(?:to|から|[-=]+>|-+|[>→⇒➡~〜])\s*"
GAP = r"\s,;、。"
"""The characters that may stand between steps."""
STEP_WORDS = {
    "pass": "pass",
    "skip": "skip",
    "パス": "pass",
    "ぱす": "pass",
    "スキップ": "skip",
    "すきっぷ": "skip",
}
"""What may be typed for each step that names no point."""
WORD = "|".join(STEP_WORDS)
# Two bare points make a movement, unless a third follows: `e5 d3 d4` places and then moves.
_STEP = re.compile(
    rf"(?P<word>{WORD})"
    rf"|(?P<source>{POINT})(?:{JOINER}|\s*(?={POINT}(?!(?:{JOINER}|\s*){POINT})))(?P<target>{POINT})"
    rf"|(?P<point>{POINT})"
)
_AROUND_STEPS = re.compile(rf"""(?:[{GAP}.!?*_"'“”‘’「」]|\b(?:then|and)\b)*""")
_MOVE_NUMBER = re.compile(r"^[0-9]+ ?\.+")
# Code, bold and spoilers, and what can't be seen at all.
_FORMATTING = re.compile(
    "`|\\*\\*|\\|\\||[\u00ad\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufe0f\ufeff]"
)
# A Japanese keyboard's dash is the mark for a long vowel, which it stays after kana.
_DASH = re.compile("[‐‑‒–—―−─]|(?<![ぁ-ヺ])ー")
_VOICED_KANA = re.compile("[ぁ-ヺ][\u3099\u309a]")
_CELL = re.compile(r"\.|[wb][0-9]*")


def plain(text: str) -> str:
    """Lower case, with full-width letters and the like made ordinary."""
    # One character at a time: given a run of combining marks, `normalize` sorts it in n² steps.
    text = "".join(unicodedata.normalize("NFKC", char) for char in text).lower()
    # A half-width ﾊﾟ is two characters, which must be put together.
    return _VOICED_KANA.sub(lambda found: unicodedata.normalize("NFC", found[0]), text)


def unformatted(text: str) -> str:
    """`plain`, without a chat's formatting, and with ordinary dashes and single spaces."""
    text = _FORMATTING.sub("", plain(text)).replace("⁄", "/")
    return " ".join(_DASH.sub("-", text).split())


def read_steps(text: str) -> list[Step]:
    """The steps that `text` spells. Whether they are legal is not checked."""
    if len(text) > MAX_MOVE_LENGTH:
        raise UnreadableMove(
            Text("A move has at most {limit} characters. Try a shorter one.", limit=MAX_MOVE_LENGTH)
        )
    text = _MOVE_NUMBER.sub("", unformatted(text))
    steps = [
        Step(
            STEP_WORDS.get(found["word"])
            or found["point"]
            or f"{found['source']}-{found['target']}"
        )
        for found in _STEP.finditer(text)
    ]
    if not steps or not _AROUND_STEPS.fullmatch(_STEP.sub(" ", text)):
        raise UnreadableMove(Text("I can't read that as a move. Type points, like b2-b5 or e5."))
    return steps


def write_setup(setup: Setup, board: Board) -> str:
    """Rows from the top, then the side to move, then `mid` and `passed` where they apply."""

    def cell(point: str) -> str:
        piece = setup.pieces.get(point)
        if piece is None:
            return "."
        return piece.side[0] + (str(piece.height) if piece.height > 1 else "")

    rows = "/".join("".join(map(cell, row)) for row in reversed(board.rows))
    stage = ["mid"] if setup.mid_move else []
    return " ".join([rows, setup.turn, *stage, *["passed"] * setup.passes])


def read_setup(text: str, board: Board) -> Setup:
    """The reverse of `write_setup`."""
    rows, turn, *flags = text.split()
    points = [point for row in reversed(board.rows) for point in row]
    pieces = {
        point: _piece(cell)
        for point, cell in zip(points, _CELL.findall(rows), strict=True)
        if cell != "."
    }
    return Setup(pieces, Side(turn), "mid" in flags, flags.count("passed"))


@lru_cache(maxsize=64)
def _piece(cell: str) -> Piece:
    return Piece(Side.WHITE if cell[0] == "w" else Side.BLACK, int(cell[1:] or 1))
