"""Keeps one row that fails from holding up the rest of its schedule.

The row backs off, is logged once, and shows in the bot's health. That is kept in memory, since the
row itself may be beyond writing.
"""

import logging
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from provoco.base.rules.times import MINUTE
from provoco.base.store.errors import NotSaved

log = logging.getLogger(__name__)

LONGEST_PAUSE = 10 * MINUTE


class BackOff(NamedTuple):
    """Pauses, in seconds, that double with each failure."""

    first: int
    longest: float = LONGEST_PAUSE

    def after(self, earlier_failures: int) -> float:
        return min(self.first << earlier_failures, self.longest)


OF_A_ROW = BackOff(5)


class Work(NamedTuple):
    """A kind of row that may fail."""

    failure: str
    """The message for the operator, with {} for the row's id."""
    back_off: BackOff = OF_A_ROW


class Retry(NamedTuple):
    failures: int
    retry_at: float
    is_a_fault: bool = True


NEVER_FAILED = Retry(0, 0, is_a_fault=False)


class Retries:
    def __init__(self, monotonic: Callable[[], float]) -> None:
        self._monotonic = monotonic
        self._known: dict[tuple[Work, int], Retry] = {}

    @contextmanager
    def guard(self, work: Work, row_id: int) -> Iterator[None]:
        """Record any error as this row's failure, unless the whole database is at fault."""
        try:
            yield
        except NotSaved:
            raise
        except Exception as error:
            self.note(work, row_id, error)
        else:
            self.clear(work, row_id)

    def note(
        self, work: Work, row_id: int, cause: Exception | str, longest: float = LONGEST_PAUSE
    ) -> float:
        """Record a failure. `cause` is text if it was expected, and an exception for a bug.

        Gives the seconds until the row is tried again.
        """
        earlier = self._known.get((work, row_id), NEVER_FAILED)
        if not earlier.is_a_fault:
            if isinstance(cause, str):
                log.warning("%s: %s", work.failure.format(row_id), cause)
            else:
                log.error("%s", work.failure.format(row_id), exc_info=cause)
        pause = min(work.back_off.after(earlier.failures), longest)
        self._known[work, row_id] = Retry(earlier.failures + 1, self._monotonic() + pause)
        return pause

    def put_off(self, work: Work, row_id: int, seconds: float) -> None:
        """Delay a row without counting a failure, as for a rate limit."""
        failures = self._known.get((work, row_id), NEVER_FAILED).failures
        self._known[work, row_id] = Retry(failures, self._monotonic() + seconds, is_a_fault=False)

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
        current = self._current().items()
        failing = [
            work.failure.format(row_id) for (work, row_id), each in current if each.is_a_fault
        ]
        if not failing:
            return None
        others = f" So far {len(failing):,} things are failing." if failing[1:] else ""
        return f"{failing[0]}.{others} See the log."

    def _pauses(self, works: Collection[Work]) -> list[tuple[float, int]]:
        now = self._monotonic()
        return [
            (retry.retry_at - now, row_id)
            for (work, row_id), retry in self._current().items()
            if work in works and retry.retry_at > now
        ]

    def _current(self) -> dict[tuple[Work, int], Retry]:
        """The known retries, after forgetting those that were due long ago."""
        oldest = self._monotonic() - LONGEST_PAUSE
        self._known = {key: each for key, each in self._known.items() if each.retry_at > oldest}
        return self._known
