"""Reads a clock as people type it, and as the bot prints it."""

import re

from provoco.base.rules.times import HOUR, MINUTE, in_letters, in_words
from provoco.match.rules.clocks import LONGEST, PRESETS, SHORTEST, TimeControl
from provoco.match.rules.lengths import NUMBER, read_length
from provoco_engine.errors import Refusal
from provoco_engine.notation import unformatted
from provoco_engine.text import Text
from provoco_engine.words import quoted, series

MAX_TEXT_LENGTH = 200
NAMES = PRESETS | dict.fromkeys(
    [
        "no clock",
        "untimed",
        "unlimited",
        "no limit",
        "no time limit",
        "off",
        "時間制限なし",
        "無制限",
        "なし",
    ],
    PRESETS["none"],
)

# The wordings of each part of a clock.
HEADING = r"(?:(?:default )?clock|(?:標準の)?持ち時間): ?"
EVERY_MOVE = r"(?: (?:for every|for each|every|each|per|a) | ?/ ?)(?:move|turn)"
EACH_PLAYER = r" (?:each|per (?:player|side|game)|a side)"
PLUS = r",? ?(?:\+|\||plus ) ?"
UP_TO = r",? (?:up to|max|cap) "
# Japanese orders the parts differently, so each is first given its English form.
FROM_JAPANESE = {
    r"。$": "",
    r"、 ?": ", ",
    r"^[1一]手(?:ごと|につき)?に? ?(.+)": r"\1 per move",
    r"[1一]手(?:ごと|につき)に? ?(.+?)加算": r"plus \1",
    r"^各 ?([^,+]+)": r"\1 each",
    r",? ?上限 ?": " up to ",
}

_FORMS = [
    re.compile(
        rf"(?P<start>.+?)(?:{EACH_PLAYER})?{PLUS}(?P<increment>.+?)(?:{EVERY_MOVE})?"
        rf"(?:{UP_TO}(?P<cap>.+))?"
    ),
    re.compile(rf"(?P<start>.+?){EACH_PLAYER}"),
    re.compile(rf"(?P<every_move>.+?)(?:{EVERY_MOVE})?"),
]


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
    wanted, _, label = re.sub(rf"^{HEADING}", "", unformatted(text)).rstrip(" .").partition(": ")
    if wanted not in NAMES and read_length(label) is not None:  # No label is a bare length.
        raise _unreadable(text)
    for japanese, english in FROM_JAPANESE.items():
        wanted = re.sub(japanese, english, wanted)
    if wanted in NAMES:
        return NAMES[wanted]
    found = next(filter(None, (form.fullmatch(wanted) for form in _FORMS)), None)
    if found is None:
        raise _unreadable(text)
    control = _control(found.groupdict(), text)
    if (
        control.start < SHORTEST
        or max(control.start, control.increment, control.cap or 0) > LONGEST
    ):
        raise Refusal(
            Text(
                "Pick a clock from {shortest} to {longest}.",
                shortest=in_words(SHORTEST),
                longest=in_words(LONGEST),
            )
        )
    if control.cap is not None and control.cap < control.start:
        raise Refusal(Text("That clock starts above its limit. Try one like 3d+1d up to 7d."))
    return control


def write_control(control: TimeControl) -> str:
    """A short form that `read_control` takes, the same in every language."""
    for name, preset in PRESETS.items():
        if control == preset:
            return name
    if control.start == control.increment == control.cap:
        return in_letters(control.start)
    limit = f" up to {in_letters(control.cap)}" if control.cap else ""
    return f"{in_letters(control.start)}+{in_letters(control.increment)}{limit}"


def _control(parts: dict[str, str | None], typed: str) -> TimeControl:
    def length(name: str, usual_unit: int | None = None) -> float:
        part = parts.get(name) or "0"
        if (seconds := read_length(part)) is not None:
            return seconds
        if not re.fullmatch(NUMBER, part):
            raise _unreadable(typed)
        if usual_unit is None:
            raise Refusal(
                Text(
                    "In that clock, {number} has no unit. Add one, as in 10m+5s or 2d+12h.",
                    number=quoted(part),
                )
            )
        return float(round(float(part) * usual_unit))

    if "every_move" in parts:
        allowed = length("every_move")
        return TimeControl(allowed, allowed, allowed)
    # As in chess, `10+5` is minutes and seconds. Beside a longer unit, that can't be assumed.
    increment_typed = read_length(parts.get("increment") or "0") or 0
    start = length("start", MINUTE if "increment" in parts and increment_typed < MINUTE else None)
    is_in_minutes = start < HOUR or re.fullmatch(NUMBER, parts["start"] or "")
    increment = length("increment", 1 if is_in_minutes else None)
    return TimeControl(start, increment, length("cap") if parts.get("cap") else None)


def _unreadable(text: str) -> Refusal:
    return Refusal(
        Text(
            "I can't read the clock {text}. Pick {presets}, or type one like 2d+12h or 3 days.",
            text=quoted(text),
            presets=series(PRESETS),
        )
    )
