"""Proofs that a player could move. The clocks run on these, and not on the absence of bad news.

A proof is a round of checks, each of which does something that a move needs. Time since the last
proof is provisional: if the next one fails, that time is given back.
"""

import asyncio
import logging
from collections.abc import Awaitable, Callable

from provoco.core.times import MINUTE
from provoco.host.uptime import ANSWERS, Uptime

log = logging.getLogger(__name__)

Check = Callable[[], Awaitable[object]]
"""Passes by returning."""

CHECK_SECONDS = 10
FIRST_RETRY = 2
# Only a person can test the answering of interactions. If nobody tries, we go by the other checks.
ANSWERS_DOUBTED_FOR = 5 * MINUTE


class Evidence:
    def __init__(
        self, uptime: Uptime, checks: dict[str, Check], on_resume: Callable[[], None]
    ) -> None:
        """`checks` are by the fault that each one finds."""
        self._uptime, self._checks, self._on_resume = uptime, checks, on_resume
        self.wanted = asyncio.Event()
        """Set when a proof shouldn't wait for the next heartbeat."""
        self._turn = asyncio.Lock()
        self._running: dict[str, asyncio.Task[bool]] = {}
        self._retry_after: float = FIRST_RETRY
        self._unanswered_at = 0.0

    async def prove(self) -> None:
        """Afterwards, either the uptime is proven up to this call or the clocks are stopped."""
        async with self._turn:
            began = self._uptime.now().uptime
            passed = await self._run_checks()
            for fault in self._checks.keys() - passed:
                self._uptime.stop(fault)
                self._uptime.rewind(self._uptime.proven_at)
            if passed == self._checks.keys():
                self._uptime.prove(began)
            if self._uptime.monotonic() - self._unanswered_at >= ANSWERS_DOUBTED_FOR:
                passed.add(ANSWERS)
            for fault in passed:
                self.resume(fault)

    async def beat(self, heartbeat: float) -> float:
        """Prove, and give the seconds until the next proof."""
        await self.prove()
        if not self._uptime.faults & {ANSWERS, *self._checks}:
            self._retry_after = FIRST_RETRY
            return heartbeat
        self._retry_after = min(2 * self._retry_after, heartbeat)
        return self._retry_after

    def failed(self, fault: str) -> None:
        """Something that a check would find has just gone wrong in earnest."""
        if fault not in self._uptime.faults:
            self.wanted.set()
        self._uptime.stop(fault)
        self._uptime.rewind(self._uptime.proven_at)

    def unanswered(self, asked_at: float) -> None:
        """Discord didn't take our answer to what a person did at this uptime."""
        if ANSWERS not in self._uptime.faults:
            self.wanted.set()
        self._unanswered_at = self._uptime.monotonic()
        self._uptime.stop(ANSWERS)
        self._uptime.rewind(asked_at)

    def answered(self) -> None:
        self.resume(ANSWERS)

    def resume(self, fault: str) -> None:
        if fault in self._uptime.faults:
            self._uptime.resume(fault)
            self._on_resume()

    @property
    def tasks(self) -> list[asyncio.Task[bool]]:
        return list(self._running.values())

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
