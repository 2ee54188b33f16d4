"""Keeps one person from flooding the bot."""

import time
from collections import Counter, deque

from provoco_engine.errors import Refusal
from provoco_engine.text import Text


class FloodGate:
    """Refuses a person's interactions past a limit."""

    LIMIT, SECONDS = 60, 10

    def __init__(self) -> None:
        self._recent: deque[tuple[float, int]] = deque()
        self._counts: Counter[int] = Counter()

    def admit(self, user_id: int) -> None:
        now = time.monotonic()
        while self._recent and self._recent[0][0] <= now - self.SECONDS:
            _, earlier = self._recent.popleft()
            self._counts[earlier] -= 1
            if not self._counts[earlier]:
                del self._counts[earlier]
        if self._counts[user_id] >= self.LIMIT:
            raise Refusal(
                Text(
                    "That's past the limit of {limit} actions in {seconds} seconds. "
                    "Wait a moment, then try again.",
                    limit=self.LIMIT,
                    seconds=self.SECONDS,
                )
            )
        self._recent.append((now, user_id))
        self._counts[user_id] += 1
