"""Reads a clock as people type it."""

import re

from provoco.core.clocks import LONGEST, PRESETS, SHORTEST, TimeControl
from provoco.core.times import DAY, UNITS, in_words
from provoco_engine.errors import Refusal
from provoco_engine.notation import plain
from provoco_engine.text import Text
from provoco_engine.words import quoted, series

MAX_TEXT_LENGTH = 100

_LENGTH = re.compile(
    r"([0-9]+(?:\.[0-9]+)?) *(w(?:eeks?)?|d(?:ays?)?|h(?:ours?|rs?)?|m(?:in(?:ute)?s?)?"
    r"|s(?:ec(?:ond)?s?)?)(?![a-z])"
)
_SECONDS = {"w": 7 * DAY} | {unit[0]: length for unit, length in UNITS.items()}


def read_control(text: str) -> TimeControl:
    """A preset's name, `2d+12h` for a bank and an increment, or `3 days` for every move."""
    if len(text) > MAX_TEXT_LENGTH:
        raise Refusal(
            Text(
                "A clock has at most {limit} characters. Try daily or 2d+12h.",
                limit=MAX_TEXT_LENGTH,
            )
        )
    # Some clients submit an autocomplete label, "daily: 3 days each…", in place of its value.
    wanted = plain(text).partition(": ")[0].strip()
    if wanted in PRESETS:
        return PRESETS[wanted]
    match [read_length(part) for part in wanted.split("+")]:
        case [float(start)]:
            control = TimeControl(start, start, start)
        case [float(start), float(increment)]:
            control = TimeControl(start, increment)
        case _:
            presets = series(PRESETS)
            raise Refusal(
                Text(
                    "I can't read the clock {text}. "
                    "Pick {presets}, or type one like 2d+12h or 3 days.",
                    text=quoted(text),
                    presets=presets,
                )
            )
    if not SHORTEST <= control.start <= LONGEST or control.increment > LONGEST:
        raise Refusal(
            Text(
                "Pick a clock from {shortest} to {longest}.",
                shortest=in_words(SHORTEST),
                longest=in_words(LONGEST),
            )
        )
    return control


def read_length(text: str) -> float | None:
    if text.strip() == "0":
        return 0.0
    parts = _LENGTH.findall(text)
    if not parts or _LENGTH.sub("", text).strip():
        return None
    return float(sum(float(count) * _SECONDS[unit[0]] for count, unit in parts))
