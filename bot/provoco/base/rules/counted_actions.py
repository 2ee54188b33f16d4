"""What people do that counts against a limit, and for how long it counts.

Each is kept under a fingerprint and not a player's id, so erasing oneself resets no limit.
"""

import math
from enum import StrEnum
from typing import NamedTuple

from provoco.base.rules.posts import Subject
from provoco.base.rules.times import DAY

MOST_STARTS = 5
MOST_WITHDRAWN = 10


class CountedAction(StrEnum):
    STARTED = "started"  # something for the whole server, or joined one that starts games
    WITHDREW = "withdrew"  # a challenge
    WAS_REMOVED = "was removed"  # from a competition, by a moderator
    # These are recorded only on erasure. Until then, the player's own rows show the same.
    PLAYED_RATED = "played rated"  # counted for the two players together
    ORGANISED = "organised"  # a competition that is unfinished
    PLAYED = "played"  # on a server, without saying in which games


COUNTS_FOR = {
    CountedAction.STARTED: DAY,
    CountedAction.WITHDREW: DAY,
    CountedAction.WAS_REMOVED: 30 * DAY,
    CountedAction.PLAYED_RATED: DAY,
    CountedAction.ORGANISED: 90 * DAY,
    CountedAction.PLAYED: math.inf,
}


class Server(NamedTuple):
    id: int

    def __str__(self) -> str:
        return f"server #{self.id}"


Scope = Server | Subject
"""The server or competition in which an action counts."""
