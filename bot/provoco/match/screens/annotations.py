"""What the viewer says of an imported record's tags and comments."""

import re

from provoco.base.rules.players import printable, printable_lines
from provoco.chat.screens.markdown import lines, quotation, sentences, small
from provoco.match.rules.records import Annotations
from provoco.match.rules.state import Ending, Result
from provoco_engine.record_reader import USUAL_TAGS, option_tags
from provoco_engine.records import LeftOut
from provoco_engine.text import Text
from provoco_engine.words import all_of

# Characters. Escapes can double them, and the panel may also have to hold the board in words.
MOST_OF_TAGS, MOST_OF_A_COMMENT = 200, 700

MOST_LINES = 20
_FOR_PROGRAMS = re.compile(r"\[%[^\[\]]*\] *")  # such as [%clk 0:09:58]
_THE_REST = Text("Press Export for the rest of it.")
_LEFT_OUT = {
    LeftOut.VARIATIONS: Text("variations"),
    LeftOut.GLYPHS: Text("marks such as ! and $1"),
    LeftOut.TITLE: Text("the text above the tags"),
}


def left_out(parts: frozenset[LeftOut]) -> Text | None:
    names = [name for part, name in _LEFT_OUT.items() if part in parts]
    return Text("**Left out:** {parts}.", parts=all_of(names)) if names else None


def tags(annotations: Annotations, result: Result | None) -> Text | None:
    """Those that the viewer doesn't show in another way, unless they say only "unknown"."""
    told = {*USUAL_TAGS, *option_tags(), "SetUp"} - {"Date"}
    if result and result.ending in (Ending.AS_RECORDED, Ending.UNFINISHED):
        told.remove("Termination")
    text = " · ".join(
        f"{name}: {value}"
        for name, value in annotations.tags.items()
        if name not in told and value.strip("?.- ")
    )
    if len(text) > MOST_OF_TAGS:
        return small(sentences(f"{printable(text[:MOST_OF_TAGS])}…", _THE_REST))
    return small(printable(text)) if text else None


def comment(annotations: Annotations, number: int) -> Text | None:
    text = printable_lines(_FOR_PROGRAMS.sub("", annotations.comments.get(number, "")))
    shown = "\n".join(text[:MOST_OF_A_COMMENT].splitlines()[:MOST_LINES])
    if shown == text:
        return quotation(text) if text else None
    return lines(quotation(f"{shown}…"), small(_THE_REST))
