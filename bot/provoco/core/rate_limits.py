"""How often something may happen: a few at once, and then one every so often."""

from typing import NamedTuple

from provoco.core.events import Kind
from provoco.core.times import HOUR, MINUTE


class Limit(NamedTuple):
    at_once: int
    then_every: float

    def take(self, rested_at: float, wanted_at: float) -> tuple[float, float]:
        """When one more may go out, and when the whole allowance will then be back."""
        due_at = max(wanted_at, rested_at - (self.at_once - 1) * self.then_every)
        return due_at, max(rested_at, due_at) + self.then_every


NOTICE_LIMITS = {
    Kind.REFRESH: Limit(at_once=20, then_every=30),  # enough for a tournament to fill up
    Kind.VOTES: Limit(at_once=3, then_every=30),
    Kind.GIFT: Limit(at_once=1, then_every=10 * MINUTE),
    Kind.BACK: Limit(at_once=1, then_every=HOUR),
    Kind.HELD: Limit(at_once=3, then_every=HOUR),
    Kind.MOVED: Limit(at_once=3, then_every=10 * MINUTE),
}
"""For the notices that a player can cause again and again, in each game or tournament.

Past its limit a notice waits, and those that wait go out as one. Offers need no limit here, since
each can be made only once a move.
"""
