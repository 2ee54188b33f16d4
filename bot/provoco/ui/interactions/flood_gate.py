"""Keeps one person from flooding the bot."""

import time
from collections import Counter, deque
from collections.abc import Iterator
from contextlib import contextmanager

from provoco.core.times import MINUTE
from provoco_engine.errors import Refusal
from provoco_engine.text import Text


class Recent:
    """How often each person, or each server, has done something in the last so many seconds."""

    def __init__(self, seconds: float) -> None:
        self._seconds = seconds
        self._times: deque[tuple[float, int]] = deque()
        self._counts: Counter[int] = Counter()

    def add(self, who: int) -> None:
        self._times.append((time.monotonic(), who))
        self._counts[who] += 1

    def count(self, who: int) -> int:
        while self._times and self._times[0][0] <= time.monotonic() - self._seconds:
            _, earlier = self._times.popleft()
            self._counts[earlier] -= 1
            if not self._counts[earlier]:
                del self._counts[earlier]
        return self._counts[who]


class FloodGate:
    """Refuses a person's interactions past a limit."""

    LIMIT, SECONDS = 60, 10

    def __init__(self) -> None:
        self._recent = Recent(self.SECONDS)

    def admit(self, user_id: int) -> None:
        if self._recent.count(user_id) >= self.LIMIT:
            raise Refusal(
                Text(
                    "That's past the limit of {limit} actions in {seconds} seconds. "
                    "Wait a moment, then try again.",
                    limit=self.LIMIT,
                    seconds=self.SECONDS,
                )
            )
        self._recent.add(user_id)


class Allowance:
    """For one kind of heavy work: one job at a time each, and only a few in a row."""

    LIMIT, MINUTES = 5, 5

    def __init__(self, limit: int | None = None) -> None:
        self._limit = limit or self.LIMIT
        self._recent = Recent(self.MINUTES * MINUTE)
        self._busy: set[int] = set()

    @contextmanager
    def spend(self, who: int, if_busy: Text) -> Iterator[None]:
        if who in self._busy:
            raise Refusal(if_busy)
        if self._recent.count(who) >= self._limit:
            raise Refusal(
                Text(
                    "That's past the limit of {limit} of those in {minutes} minutes. "
                    "Try again in a few minutes.",
                    limit=self._limit,
                    minutes=self.MINUTES,
                )
            )
        self._recent.add(who)
        self._busy.add(who)
        try:
            yield
        finally:
            self._busy.remove(who)
