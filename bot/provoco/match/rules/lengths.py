"""Reads a length of time as people type it."""

import re

from provoco.base.rules.times import DAY, HOUR, MINUTE

MONTH = 30 * DAY
UNIT_WORDS = {
    MONTH: "month months mo ヶ月 か月 カ月 ケ月",
    7 * DAY: "week weeks wk wks w 週間 週",
    DAY: "day days d 日間 日",
    HOUR: "hour hours hr hrs h 時間",
    MINUTE: "minute minutes min mins m 分間 分",
    1: "second seconds sec secs s 秒間 秒",
}
NUMBER_WORDS = "one two three four five six seven eight nine ten eleven twelve"
NUMBER = r"[0-9]+(?:\.[0-9]+)?"

_SECONDS = {word: seconds for seconds, words in UNIT_WORDS.items() for word in words.split()}
_COUNTS = {"a": 1, "an": 1, "half a": 0.5, "half an": 0.5} | {
    word: count for count, word in enumerate(NUMBER_WORDS.split(), 1)
}
_UNIT = "|".join(sorted(_SECONDS, key=len, reverse=True))
_PART = re.compile(rf"(?:({NUMBER}) ?|({'|'.join(_COUNTS)}) )({_UNIT})(?![a-z])")
# In "2 hours a day", the second length is a rate and must not be added.
_LENGTH = re.compile(rf"{_PART.pattern}(?:,? ?(?:and )?(?!an? ){_PART.pattern})*")


def read_length(text: str) -> float | None:
    """The whole seconds in plain text such as `1 day, 12 hours`, or None if it is no length."""
    text = " ".join(text.split())
    if text == "0":
        return 0.0
    if not _LENGTH.fullmatch(text):
        return None
    parts = _PART.findall(text)
    seconds = sum(float(count or _COUNTS[word]) * _SECONDS[unit] for count, word, unit in parts)
    return float(round(seconds))
