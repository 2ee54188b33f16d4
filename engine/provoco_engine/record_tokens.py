"""Cuts the text of a record into tags, move numbers, steps and results, with their comments."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from enum import StrEnum, auto

from provoco_engine.errors import BadRecord
from provoco_engine.notation import GAP, JOINER, POINT, STEP_WORDS, WORD, unformatted
from provoco_engine.records import RESULTS, TAG_NAME, LeftOut
from provoco_engine.text import Text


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
    for_black: bool = False
    """A number with an ellipsis, as in `1...`."""
    aside: str = ""
    """A lone movement in parentheses that follows."""


@dataclass(slots=True)
class Scan:
    tokens: list[Token] = field(default_factory=list)
    comments: list[tuple[int, str]] = field(default_factory=list)
    """Each with how many tokens come before it."""
    left_out: set[LeftOut] = field(default_factory=set)


# A code fence, and the mark of a quotation in a chat. In a comment they are its own.
_WRAPPING = re.compile(rf"```(?!{WORD})[a-z]*[^\S\n]*$|^(?:>+ ?)+")
_QUOTED_TAG = re.compile(r"^((?:>+ ?)*)[^\S\n]*\[", re.MULTILINE)
# Tags keep their spelling, so they are taken out before the rest is made plain.
_PIECE = re.compile(
    rf"\[[^\S\n]*(?P<name>{TAG_NAME})[^\S\n]*"
    # A value may quote something without escapes, as in "The "Winter" Cup".
    r'(?:"(?P<value>(?:[^"\\\n]|\\.|(?<=[ "])"[^"\s\[\]][^"\n\[\]]{0,999}+")*+)"'
    # Or it has a stray mark, so long as that can't begin a second value.
    r"""|(?P<mark>["'])(?P<loose>(?:(?! ["'])[^\n\[\]]){0,999})(?P=mark)"""
    r"""|[“”„](?P<curly>[^“”\n]{0,999})[“”])[^\S\n]*\]"""
    r"|(?P<comment>[{｛][^{}｛｝]*+[}｝])"
    r"|[;；](?P<remark>.*)"
    r"|(?P<for_programs>(?m:^)%.*)"  # as in PGN
    r"|(?P<open>[(（])|(?P<close>[)）])"
    r"|.[^\[{｛;；()（）\n]*|\n"
)
_HALF = r"(?:1/2|0\.5)"
_WORD = re.compile(
    rf"(?P<result>(?:1 ?[-:] ?0|0 ?[-:] ?1|{_HALF} ?[-:] ?{_HALF}|1/2(?! ?[-:]))(?![0-9])|\*)"
    r"|(?P<number>[0-9]{1,5})(?![0-9])(?P<dots>(?: ?[.:])*)"
    rf"|(?P<step>{WORD}|{POINT}(?:(?:{JOINER})?{POINT})?)\.?"
    r"|(?P<glyph>\$[0-9]+|[-/]?/?[!?#+=][-/!?#+=]*+(?!>)\.?|[n-zα-ω](?!\+?\w))"
    rf"|(?P<other>[^{GAP}]+)"
)


def fault(line: int, cause: Text, move: int | None = None) -> BadRecord:
    if move:
        return BadRecord(
            Text("Line {line}, move {move}: {cause}", line=line, move=move, cause=cause)
        )
    return BadRecord(Text("Line {line}: {cause}", line=line, cause=cause))


def scan(text: str) -> Scan:
    text = _unquoted(re.sub(r"\r\n?", "\n", text))
    scanned = Scan()
    found = scanned.tokens
    line, past_title = 1, False
    opened: list[tuple[int, int]] = []  # the line and offset of each variation that we are in
    for piece in _PIECE.finditer(text):
        before = text[piece.start() - 1 : piece.start()]
        if piece["open"] and past_title:
            opened.append((line, piece.end()))
        elif opened:
            if piece["close"]:
                _, start = opened.pop()
                if not opened:
                    _add_aside(scanned, text[start : piece.start()])
        elif piece["name"]:
            value = re.sub(
                r'\\(["\\])', r"\1", piece["value"] or piece["loose"] or piece["curly"] or ""
            )
            found.append(Token(Kind.TAG, piece["name"], line, value))
            past_title = True
        elif piece["remark"] is not None:
            if past_title and found[-1].line == line and _lists_moves(before, piece["remark"]):
                raise fault(
                    line,
                    Text(
                        "a semicolon begins a comment, but moves follow this one. Use a comma "
                        "to play them, or {{braces}} to leave them out."
                    ),
                )
            scanned.comments.append((len(found), piece["remark"]))
        elif piece["comment"]:
            scanned.comments.append((len(found), piece["comment"][1:-1]))
        elif piece["for_programs"]:
            pass
        elif not (piece["close"] and before.isdecimal()):  # as in `2)`
            words = list(_words_and_glyphs(_WRAPPING.sub("", piece[0]), line))
            found += filter(None, words)
            if past_title and None in words:
                scanned.left_out.add(LeftOut.GLYPHS)
        line += piece[0].count("\n")
    if opened:
        raise fault(opened[0][0], Text("a variation is never closed. End it with )."))
    return scanned


def _unquoted(text: str) -> str:
    """If the whole record is a quotation, its first tag shows how deep."""
    mark = found[1].rstrip() if (found := _QUOTED_TAG.search(text)) else ""
    return re.sub(f"(?m)^{mark} ?", "", text) if mark else text


def _words(text: str, line: int) -> Iterator[Token]:
    return filter(None, _words_and_glyphs(text, line))


def _words_and_glyphs(text: str, line: int) -> Iterator[Token | None]:
    """None for an annotator's glyph: symbols, or a lone letter, that no move is written with."""
    text = unformatted(text)
    for word in _WORD.finditer("".join("!" if _is_symbol(char) else char for char in text)):
        if word["result"]:
            yield Token(Kind.RESULT, result_spelled(word[0]), line)
        elif word["number"]:
            yield Token(Kind.NUMBER, word["number"], line, for_black=word["dots"].count(".") > 1)
        elif step := word["step"]:
            yield Token(Kind.STEP, STEP_WORDS.get(step) or "-".join(re.findall(POINT, step)), line)
        else:
            yield Token(Kind.OTHER, text[slice(*word.span())], line) if word["other"] else None


def _is_symbol(char: str) -> bool:
    """An arrow may be half of a movement, and U+FFFD stands for something that was lost."""
    is_one = not char.isascii() and unicodedata.category(char).startswith("S")
    return is_one and char != "\ufffd" and not re.fullmatch(JOINER, char)


def _add_aside(scanned: Scan, text: str) -> None:
    """What stands in parentheses is a variation, or a remark if it names no move."""
    words = list(_words(text, 0))
    if all(word.kind is not Kind.STEP for word in words):
        scanned.comments.append((len(scanned.tokens), text))
        return
    scanned.left_out.add(LeftOut.VARIATIONS)
    if len(words) == 1 and "-" in words[0].text:
        scanned.tokens[-1] = replace(scanned.tokens[-1], aside=words[0].text)


def _lists_moves(before: str, remark: str) -> bool:
    """Whether a semicolon may part moves, as in `e5; d3` or `e5 ; d3 ; c3`."""
    parts = re.split("[;；]", remark)
    if before.isspace() and len(parts) == 1:
        return False
    kinds = {token.kind for token in _words(re.split(r"[{(]", parts[0])[0], 0)}
    return bool(kinds & {Kind.STEP, Kind.RESULT}) and Kind.OTHER not in kinds


def result_spelled(text: str) -> str:
    spelled = unformatted(text).replace(" ", "").replace(":", "-").replace("0.5", "1/2")
    return RESULTS[None] if spelled == "1/2" else spelled
