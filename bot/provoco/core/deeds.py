"""What people do that counts against a limit, and for how long it counts.

A deed is kept under its doer's fingerprint and not their id, so erasing oneself resets no limit.
"""

import math
from enum import StrEnum
from typing import NamedTuple

from provoco.core.events import Subject
from provoco.core.times import DAY

MOST_STARTS = 5
MOST_WITHDRAWN = 10
MOST_TOURNAMENTS_HELD = 2


class Deed(StrEnum):
    STARTED = "started"  # a tournament, a ladder or the crowd's game; or joined a ladder
    WITHDREW = "withdrew"  # a challenge
    WAS_REMOVED = "was removed"  # from a competition, by a moderator
    # These are noted only as someone is erased. Until then their own rows say as much.
    PLAYED_RATED = "played rated"  # a pair's deed
    ORGANISED = "organised"  # a tournament that is unfinished
    PLAYED = "played"  # on a server, without saying in which games


COUNTS_FOR = {
    Deed.STARTED: DAY,
    Deed.WITHDREW: DAY,
    Deed.WAS_REMOVED: 30 * DAY,
    Deed.PLAYED_RATED: DAY,
    Deed.ORGANISED: 90 * DAY,
    Deed.PLAYED: math.inf,
}


class Server(NamedTuple):
    id: int

    def __str__(self) -> str:
        return f"server #{self.id}"


Scope = Server | Subject
"""Where a deed counts."""
