"""Keeps one person, or one server, from asking for too much."""

import math
import time
from collections import OrderedDict
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from provoco.base.rules.rate_limits import Limit
from provoco.base.rules.times import MINUTE, in_words
from provoco_engine.errors import Refusal
from provoco_engine.text import Text

ROUNDING = 0.001  # seconds


@dataclass(frozen=True, eq=False)
class Allowance:
    """So many of something in so many seconds."""

    count: int
    seconds: int = 5 * MINUTE

    @property
    def limit(self) -> Limit:
        return Limit(self.count, self.seconds / self.count)


ACTIONS = Allowance(60, seconds=10)
"""For each person's commands and clicks."""


class RateLimiter:
    def __init__(self) -> None:
        self._bucket_full_at: OrderedDict[tuple[Allowance, int], float] = OrderedDict()
        """The least recently used first."""
        self._busy: set[tuple[Allowance, int]] = set()

    def admit(self, allowance: Allowance, who: int) -> None:
        now, buckets = time.monotonic(), self._bucket_full_at
        while buckets and next(iter(buckets.values())) <= now:
            buckets.popitem(last=False)
        due_at, full_at = allowance.limit.take(buckets.get((allowance, who), 0), now)
        if due_at > now + ROUNDING:
            raise Refusal(
                Text(
                    "That's past the limit of {limit} in {time}. Try again in {wait}.",
                    wait=in_words(math.ceil(due_at - now)),
                    limit=allowance.count,
                    time=in_words(allowance.seconds),
                )
            )
        buckets[allowance, who] = full_at
        buckets.move_to_end((allowance, who))

    @contextmanager
    def spend(self, allowance: Allowance, who: int, if_busy: Text) -> Iterator[None]:
        """Admit a heavy job. Each person or server may have only one running at a time."""
        if (allowance, who) in self._busy:
            raise Refusal(if_busy)
        self.admit(allowance, who)
        self._busy.add((allowance, who))
        try:
            yield
        finally:
            self._busy.remove((allowance, who))
