"""Cuts the text of a record into tags, move numbers, steps and results."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum, auto

from provoco_engine.notation import JOINER, POINT, plain
from provoco_engine.records import TAG_NAME


class Kind(StrEnum):
    TAG = auto()
    NUMBER = auto()
    STEP = auto()
    RESULT = auto()
    OTHER = auto()


@dataclass(frozen=True, slots=True)
class Token:
    kind: Kind
    text: str
    line: int
    value: str = ""
    """A tag's value. Its name is the `text`."""


# Tags keep their spelling, so they are taken out before the rest is made plain.
_PIECE = re.compile(
    rf"\[[^\S\n]*(?P<name>{TAG_NAME})[^\S\n]*"
    r"""(?:"(?P<value>(?:[^"\\\n]|\\.)*+)"|[“”„](?P<curly>[^“”\n]{0,999})[“”])[^\S\n]*\]"""
    r"|(?P<comment>\{[^{}]*+\})"
    r"|.[^\[{\n]*|\n"
)
_WORD = re.compile(
    r"(?P<result>(?:1-0|0-1|1/2-1/2)(?![0-9])|\*)"
    r"|(?P<number>[0-9]{1,5})(?![0-9])[.):]*"
    rf"|(?P<step>pass|skip|{POINT}(?:(?:{JOINER})?{POINT})?)[!?]*"
    r"|(?P<other>[^\s,;]+)"
)
_DASHES_AND_SLASHES = str.maketrans("‐‑‒–—−⁄", "------/")


def tokens(text: str) -> Iterator[Token]:
    line = 1
    for piece in _PIECE.finditer(re.sub(r"\r\n?", "\n", text)):
        if piece["name"]:
            value = re.sub(r'\\(["\\])', r"\1", piece["value"] or piece["curly"] or "")
            yield Token(Kind.TAG, piece["name"], line, value)
        elif not piece["comment"]:
            for word in _WORD.finditer(tidy(piece[0])):
                kind = Kind(word.lastgroup or Kind.OTHER)
                points = re.findall(POINT, word[kind]) if kind is Kind.STEP else []
                yield Token(kind, "-".join(points) or word[kind], line)
        line += piece[0].count("\n")


def tidy(text: str) -> str:
    return " ".join(plain(text).translate(_DASHES_AND_SLASHES).split())
