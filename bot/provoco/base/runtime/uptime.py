"""Uptime: monotonic time in which the bot could take a move. Every clock counts it.

Stopping this one clock credits an outage to every game at once, exactly once.
"""

import logging
from collections.abc import Callable

from provoco.base.rules.times import GRACE, MINUTE, Now, Uptime, WallTime
from provoco.base.store.host_row import Reading

log = logging.getLogger(__name__)

# What the clocks can be stopped for want of.
GATEWAY, STORAGE = "the gateway", "the database"
API, ANSWERS, DRAWING = "Discord's API", "answers to commands", "pictures"
CAPACITY = "processor time or bandwidth"
WORTH_MENTIONING = 5 * MINUTE
PULSE_EVERY, MISSED_PULSES = 1, 3


class UptimeClock:
    def __init__(
        self,
        saved: Reading,
        monotonic: Callable[[], float],
        wall: Callable[[], float],
        heartbeat: float,
    ) -> None:
        self.monotonic, self._wall = monotonic, wall
        self._longest_unproven = self._longest_gap = heartbeat + GRACE
        self._uptime = saved.uptime
        self.proven_at = saved.uptime
        """The uptime up to which the health checks have shown that players could move."""
        self.longest_silence: float = GRACE
        """How long a dead link to the gateway can go unnoticed."""
        self._read_at = monotonic()
        self._down_since = saved.alive_at or wall()
        self._heard_at: dict[int, float] = {}
        self.faults = {GATEWAY}
        self.downtime = saved.downtime
        """The sum of all outages that are worth mentioning to players."""

    @property
    def running(self) -> bool:
        return not self.faults

    def now(self) -> Now:
        moment = self.monotonic()
        gap, self._read_at = moment - self._read_at, moment
        if self.running:
            if gap <= self._longest_gap:
                # Should the health checks stop running, whatever the cause, so does the time.
                self._uptime = min(self._uptime + gap, self.proven_at + self._longest_unproven)
            else:  # Nothing at all has run, so the process was frozen.
                self._count_outage(gap)
        return Now(Uptime(self._uptime), WallTime(self._wall()), self.downtime)

    def pulse(self) -> None:
        """From the first call on, a few seconds without one count as a freeze."""
        self.now()
        self._longest_gap = PULSE_EVERY * MISSED_PULSES

    def heard_from(self, shard: int) -> None:
        """Note a sign of life."""
        self._heard_at[shard] = self.now().uptime

    def stop(self, fault: str, silent_shard: int | None = None) -> None:
        """Stop the clocks. If a shard has dropped, they stop as of its last sign of life."""
        now = self.now()
        if self.running:
            log.info("The clocks are stopped, for want of %s", fault)
            self._down_since = now.wall
        if silent_shard in self._heard_at:
            self.rewind(self._uptime - self._silence(self._heard_at.pop(silent_shard)))
        self.faults.add(fault)

    def rewind(self, uptime: float) -> None:
        """Give back the time since this uptime. The clocks must be stopped first."""
        uptime = max(uptime, 0)  # The outbox stores "now" as 0.
        self._uptime = min(self._uptime, uptime)
        self.proven_at = min(self.proven_at, uptime)

    def prove(self, uptime: float) -> None:
        self.proven_at = min(uptime, self.now().uptime)

    def resume(self, fault: str) -> None:
        if fault in self.faults:
            now = self.now()
            self.faults.remove(fault)
            if self.running:
                log.info("The clocks are running")
                self._count_outage(now.wall - self._down_since)

    def reading(self) -> Reading:
        """What to go on from after a crash, which also counts from the last evidence."""
        now = self.now()
        if not self.running:
            return Reading(now.uptime, self._down_since, self.downtime)
        unsure = max([now.uptime - self.proven_at, *map(self._silence, self._heard_at.values())])
        return Reading(now.uptime - unsure, now.wall - unsure, self.downtime)

    def _silence(self, heard_at: float) -> float:
        # A link that had been dead for longer would have been dropped already.
        return min(max(self._uptime - heard_at, 0), self.longest_silence)

    def _count_outage(self, seconds: float) -> None:
        if seconds > WORTH_MENTIONING:
            self.downtime += seconds
