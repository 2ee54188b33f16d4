"""Reads a time in the future as an organiser types it."""

import re
from datetime import UTC, datetime

from provoco.core.clock_reader import MAX_TEXT_LENGTH, read_length
from provoco.core.clocks import LONGEST
from provoco.core.times import in_words
from provoco_engine.errors import Refusal
from provoco_engine.notation import plain
from provoco_engine.text import Text


def read_start(text: str, wall: float) -> float:
    """A wait such as `2 days`, a date that is UTC unless it says otherwise, or Discord's stamp."""
    if len(text) > MAX_TEXT_LENGTH:
        raise Refusal(
            Text(
                "A time has at most {limit} characters. Try one like 2 days.", limit=MAX_TEXT_LENGTH
            )
        )
    wanted = plain(text).strip().removeprefix("in ").removesuffix("utc").strip()
    if stamp := re.fullmatch(r"<t:([0-9]+)(:[a-z])?>", wanted):
        moment = float(stamp[1])
    elif (wait := read_length(wanted)) is not None:
        moment = wall + wait
    else:
        try:
            date = datetime.fromisoformat(wanted.upper())
        except ValueError:
            raise Refusal(
                Text("I can't read that time. Try 2 days, or 2027-01-31 18:00 (UTC).")
            ) from None
        moment = date.replace(tzinfo=date.tzinfo or UTC).timestamp()
    if not wall < moment <= wall + LONGEST:
        raise Refusal(Text("Pick a start in the next {time}.", time=in_words(LONGEST)))
    return moment
