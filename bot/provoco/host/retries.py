"""Keeps one row that fails from holding up the rest of its schedule.

The row backs off, is logged once, and shows in the bot's health. That is kept in memory, since the
row itself may be beyond writing.
"""

import logging
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from enum import StrEnum
from typing import NamedTuple

from provoco.core.times import MINUTE
from provoco.store.errors import NotSaved

log = logging.getLogger(__name__)

LONGEST_PAUSE = 10 * MINUTE


class BackOff(NamedTuple):
    """Pauses, in seconds, that double with each failure."""

    first: int
    longest: float = LONGEST_PAUSE

    def after(self, earlier_failures: int) -> float:
        return min(self.first << earlier_failures, self.longest)


OF_A_ROW = BackOff(5)


class Work(StrEnum):
    """Each kind, as the operator is told of its failure."""

    GAME = "Game #{} can't take a move, and is held"
    PRACTICE = "The computer can't move in game #{}"
    VACATION = "Player {}'s vacation can't be ended"
    TOURNAMENT = "Tournament {} can't be advanced"
    LADDER = "Ladder {} can't be paired"
    WEEK = "Ladder {}'s week can't be summed up"
    DAILY_PUZZLE = "Server {}'s daily puzzle can't be queued"
    ERASURE = "Server {} can't be erased"
    INSPECTION = "Server {}'s channels can't be checked"
    OUTBOX_ROW = "Row {} of the outbox can't be handled"
    POST = "Discord has taken no post for row {} of the outbox"


class Retry(NamedTuple):
    earlier_failures: int
    retry_at: float


class Retries:
    def __init__(self, monotonic: Callable[[], float]) -> None:
        self._monotonic = monotonic
        self._known: dict[tuple[Work, int], Retry] = {}

    @contextmanager
    def guard(self, work: Work, row_id: int) -> Iterator[None]:
        """Whatever this row's work raises is noted, unless the whole database is at fault."""
        try:
            yield
        except NotSaved:
            raise
        except Exception as error:
            self.note(work, row_id, error)
        else:
            self.clear(work, row_id)

    def note(self, work: Work, row_id: int, cause: Exception | str) -> None:
        """An exception is a bug or damage. Words are for a failure that is to be expected."""
        earlier = self._current().get((work, row_id))
        if earlier is None and isinstance(cause, str):
            log.warning("%s: %s", work.format(row_id), cause)
        elif earlier is None and isinstance(cause, Exception):
            log.error("%s", work.format(row_id), exc_info=cause)
        failures = earlier.earlier_failures + 1 if earlier else 0
        self._known[work, row_id] = Retry(failures, self._monotonic() + OF_A_ROW.after(failures))

    def clear(self, work: Work, row_id: int) -> None:
        self._known.pop((work, row_id), None)

    def failing(self, work: Work) -> list[int]:
        return [row_id for each, row_id in self._current() if each is work]

    def backing_off(self, work: Work) -> list[int]:
        """The ids of the rows to leave alone for now."""
        return [row_id for _, row_id in self._pauses([work])]

    def seconds_until_retry(self, works: Collection[Work]) -> float | None:
        # A little over, so that rounding can't wake a task just before its time.
        return min((seconds + 0.001 for seconds, _ in self._pauses(works)), default=None)

    def problem(self) -> str | None:
        failing = [work.format(row_id) for work, row_id in self._current()]
        if not failing:
            return None
        others = f" So far {len(failing):,} things are failing." if failing[1:] else ""
        return f"{failing[0]}.{others} See the log."

    def _pauses(self, works: Collection[Work]) -> list[tuple[float, int]]:
        now = self._monotonic()
        return [
            (setback.retry_at - now, row_id)
            for (work, row_id), setback in self._known.items()
            if work in works and setback.retry_at > now
        ]

    def _current(self) -> dict[tuple[Work, int], Retry]:
        """A row that hasn't failed again since long after its retry was due is gone."""
        oldest = self._monotonic() - LONGEST_PAUSE
        self._known = {key: each for key, each in self._known.items() if each.retry_at > oldest}
        return self._known
