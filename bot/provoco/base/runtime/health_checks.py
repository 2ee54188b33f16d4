"""Health checks. The clocks run while these pass, and not on the mere absence of bad news.

Each check does something that a move needs. The time since they last all passed is provisional:
if one then fails, that time is given back.
"""

import asyncio
import logging
from collections.abc import Awaitable, Callable

from provoco.base.rules.times import MINUTE
from provoco.base.runtime.retries import BackOff
from provoco.base.runtime.uptime import ANSWERS, CAPACITY, UptimeClock

log = logging.getLogger(__name__)

Check = Callable[[], Awaitable[object]]
"""Passes by returning."""

CHECK_SECONDS = 10
FIRST_RETRY = 2
# Only a person can test the answering of interactions. If nobody tries, we go by the other checks.
ANSWERS_SUSPECTED_FOR = 5 * MINUTE
SEVERAL_PEOPLE = 3
OVERLOAD_SUSPECTED_FOR = 10  # seconds, in which whoever was turned away can try again


class HealthChecks:
    def __init__(
        self, uptime: UptimeClock, checks: dict[str, Check], on_resume: Callable[[], None]
    ) -> None:
        """`checks` are by the fault that each one finds."""
        self._uptime, self._checks, self._on_resume = uptime, checks, on_resume
        self.wanted = asyncio.Event()
        """Set when the checks shouldn't wait for the next heartbeat."""
        self._turn = asyncio.Lock()
        self._running: dict[str, asyncio.Task[bool]] = {}
        self._failures = 0
        self._suspected_until: dict[str, float] = {}
        """For each fault that no check can find, when to take it as over."""
        self._unanswered_in_a_row: dict[int, float] = {}
        """By user id, the uptime of each one's first click since anybody got an answer."""
        self._answered_at = 0.0

    async def check(self) -> None:
        """Afterwards, either the uptime is proven up to this call or the clocks are stopped."""
        async with self._turn:
            began = self._uptime.now().uptime
            passed = await self._run_checks()
            for fault in self._checks.keys() - passed:
                self._uptime.stop(fault)
                self._uptime.rewind(self._uptime.proven_at)
            if passed == self._checks.keys():
                self._uptime.prove(began)
            moment = self._uptime.monotonic()
            passed |= {fault for fault, until in self._suspected_until.items() if moment >= until}
            for fault in passed:
                self.resume(fault)

    async def check_regularly(self, heartbeat: float) -> float:
        """Run the checks, and give the seconds until they are next due."""
        await self.check()
        if not self._uptime.faults & {*self._suspected_until, *self._checks}:
            self._failures = 0
            return heartbeat
        self._failures += 1
        return BackOff(FIRST_RETRY, heartbeat).after(self._failures)

    def failed(self, fault: str) -> None:
        """Something that a check would find has just gone wrong in earnest."""
        self._stop(fault, as_of=self._uptime.proven_at)

    def unanswered(self, user_id: int, asked_at: float) -> None:
        """Discord didn't take our answer to what a person did at this uptime."""
        oldest = self._uptime.now().uptime - ANSWERS_SUSPECTED_FOR
        in_a_row = {who: at for who, at in self._unanswered_in_a_row.items() if at > oldest}
        in_a_row.setdefault(user_id, asked_at)
        self._unanswered_in_a_row = in_a_row
        if len(in_a_row) >= SEVERAL_PEOPLE:
            self._suspected_until[ANSWERS] = self._uptime.monotonic() + ANSWERS_SUSPECTED_FOR
            self._stop(ANSWERS, as_of=max(min(in_a_row.values()), self._answered_at))

    def answered(self) -> None:
        self._unanswered_in_a_row.clear()
        self._answered_at = self._uptime.now().uptime
        self.resume(ANSWERS)

    def overloaded(self, since: float) -> None:
        """The bot has been too slow to play on since this uptime."""
        self._suspected_until[CAPACITY] = self._uptime.monotonic() + OVERLOAD_SUSPECTED_FOR
        self._stop(CAPACITY, as_of=since)

    def resume(self, fault: str) -> None:
        if fault in self._uptime.faults:
            self._uptime.resume(fault)
            self._on_resume()

    @property
    def tasks(self) -> list[asyncio.Task[bool]]:
        return list(self._running.values())

    def _stop(self, fault: str, as_of: float) -> None:
        if fault not in self._uptime.faults:
            self.wanted.set()
        self._uptime.stop(fault)
        self._uptime.rewind(as_of)

    async def _run_checks(self) -> set[str]:
        """A slow check fails, but is left to finish: discord.py must not be cancelled in a wait."""
        for fault, check in self._checks.items():
            if fault not in self._running or self._running[fault].done():
                self._running[fault] = asyncio.create_task(self._passes(fault, check))
        await asyncio.wait(self._running.values(), timeout=CHECK_SECONDS)
        return {fault for fault, task in self._running.items() if task.done() and task.result()}

    async def _passes(self, fault: str, check: Check) -> bool:
        try:
            await check()
        except Exception as error:
            # Not the error's own text, in which aiohttp can quote a token.
            log.warning("The check of %s failed: %s", fault, type(error).__name__)
            return False
        return True
