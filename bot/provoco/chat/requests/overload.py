"""What the bot does when people ask for more than its processor or its uplink can give.

It shows as pictures that are slow to get out, or as boards that queue. The bot then stops the
clocks, and turns away browsing first and new moves next. A move in hand can always be finished.
"""

import asyncio
import math
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple, cast

import discord

from provoco.base.runtime.host import Host
from provoco.chat.delivery.outbox_worker import OutboxWorker
from provoco_engine.errors import Refusal
from provoco_engine.text import Text

# It takes this many people waiting, so that neither one flood nor a few slow uploads count.
MANY_PEOPLE = 10
TOO_SLOW_TO_BROWSE = 2  # seconds
UPLOADS_AT_ONCE = 40  # More would leave a slow uplink no room for acknowledgements.


class Wait(NamedTuple):
    user_id: int
    began_at: float
    uptime: float


class Overload:
    def __init__(
        self, host: Host, outbox: OutboxWorker, is_taken: Callable[[dict[str, Any], float], bool]
    ) -> None:
        """`is_taken` gets an interaction's data, and the seconds for which pictures are queuing."""
        self._host, self._outbox, self._is_taken = host, outbox, is_taken
        self._waiting: dict[object, Wait] = {}
        """One for each picture, the longest first."""
        self.uploading = asyncio.Semaphore(UPLOADS_AT_ONCE)

    @contextmanager
    def waiting_for_a_picture(self, user_id: int) -> Iterator[None]:
        self._waiting[picture := object()] = Wait(
            user_id, time.monotonic(), self._host.now().uptime
        )
        try:
            yield
        finally:
            del self._waiting[picture]

    def admit(self, interaction: discord.Interaction) -> None:
        # The board of a move that was played matters more than anyone's new panel.
        if (since := self._outbox.backlog_since()) is not None:
            delay = math.inf
        elif wait := self._shortest_among_many():
            since, delay = wait.uptime, time.monotonic() - wait.began_at
        else:
            return
        if delay < TOO_SLOW_TO_BROWSE:
            return
        self._host.health.overloaded(since)
        if not self._is_taken(cast("dict[str, Any]", interaction.data), delay):
            raise Refusal(
                Text(
                    "I'm too busy just now, so I've stopped all the clocks. "
                    "Try that again in a moment."
                )
            )

    def _shortest_among_many(self) -> Wait | None:
        """Of those who have waited longest."""
        people = set()
        for wait in self._waiting.values():
            people.add(wait.user_id)
            if len(people) == MANY_PEOPLE:
                return wait
        return None
