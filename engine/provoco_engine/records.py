"""A game as text, in PGN's conventions with every move numbered. See also `record_reader`."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto

from provoco_engine.errors import BadRecord
from provoco_engine.game import Variant
from provoco_engine.moves import short
from provoco_engine.position import Position
from provoco_engine.position_reader import read_position
from provoco_engine.text import Text
from provoco_engine.values import Side
from provoco_engine.words import quoted

UNFINISHED = "*"
RESULTS = {Side.WHITE: "1-0", Side.BLACK: "0-1", None: "1/2-1/2"}
WIDTH = 80
TAG_NAME = r"[A-Za-z][A-Za-z0-9_]*"


class LeftOut(Enum):
    """What reading a record passed over."""

    TITLE = auto()
    VARIATIONS = auto()
    GLYPHS = auto()


@dataclass(frozen=True, slots=True)
class Record:
    tags: Mapping[str, str]
    moves: Sequence[str]
    """Whole moves, each as `Position.play` takes it."""
    position: Position
    """Where they lead."""
    comments: Mapping[int, str] = field(default_factory=dict, compare=False)
    """By the number of the move that each follows, where 0 is the opening position."""
    left_out: frozenset[LeftOut] = field(default=frozenset(), compare=False, repr=False)

    @property
    def opening(self) -> Position:
        """Where they start: the `Position` tag, or else the game's usual opening."""
        usual = self.position.usual_opening
        return read_position(usual, self.tags["Position"]) if "Position" in self.tags else usual


def write_record(record: Record) -> str:
    """The record as text that `read_record` reads back."""
    result = result_of(record)
    tags = {**variant_tags(record.position.variant), **record.tags, "Result": result}
    pieces = _comment(record, 0)
    for number, move in enumerate(record.moves, 1):
        pieces += [f"{number}. {short(move)}", *_comment(record, number)]
    body: list[str] = []
    for piece in (*pieces, result):  # A comment is never wrapped, since its lines are its own.
        if body and len(body[-1]) + len(piece) < WIDTH:
            body[-1] += f" {piece}"
        else:
            body.append(piece)
    return "\n".join([*map(_tag_line, tags.items()), "", *body, ""])


def _comment(record: Record, number: int) -> list[str]:
    """A comment can't hold braces."""
    text = record.comments.get(number, "").translate(str.maketrans("{}｛｝", "()（）"))
    return [f"{{{text}}}"] if text else []


def result_of(record: Record) -> str:
    outcome = record.position.outcome
    if is_annulled(record.tags):
        return UNFINISHED
    return RESULTS[outcome.winner] if outcome else record.tags.get("Result", UNFINISHED)


def is_annulled(tags: Mapping[str, str]) -> bool:
    """Such a game has no result, whatever stands on the board."""
    return tags.get("Termination", "").strip().lower() == "annulled"


def variant_tags(variant: Variant) -> dict[str, str]:
    options = {name.capitalize(): str(value) for name, value in variant.options.items()}
    return {"Game": variant.title, **options}


def _tag_line(tag: tuple[str, str]) -> str:
    name, value = tag
    if not re.fullmatch(TAG_NAME, name):
        raise BadRecord(Text("{text} can't name a tag. Use letters and digits.", text=quoted(name)))
    escaped = re.sub(r'["\\]', r"\\\g<0>", re.sub(r"[\r\n]+", " ", value))
    return f'[{name} "{escaped}"]'
