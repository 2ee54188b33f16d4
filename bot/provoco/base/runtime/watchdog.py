"""Notices a stall from its effects, so that it doesn't matter what got stuck."""

from collections.abc import Hashable

from provoco.base.rules.times import MINUTE
from provoco.base.runtime import deliveries, scheduler
from provoco.base.runtime.host import Host
from provoco.base.store import outbox
from provoco_engine.words import all_of

STALLED_AFTER = 3 * MINUTE


class Watchdog:
    def __init__(self, host: Host) -> None:
        self._host = host
        self._first_seen: dict[Hashable, float] = {}

    async def problem(self) -> str | None:
        """A queue has stalled if the same overdue job has stood at its head for too long."""
        host, uptime = self._host, self._host.now().uptime
        if faults := host.uptime.faults:
            return f"The clocks are stopped, for want of {all_of(sorted(faults))}."
        if host.database.is_damaged:
            return "The database is damaged. Run provoco check, and restore a backup."
        rows = deliveries.backing_off(host)
        heads = [
            ("The timer", await scheduler.next_on_timer(host)),
            *[("Delivery", await outbox.head(host.db, urgent, rows)) for urgent in (True, False)],
        ]
        overdue = [(queue, job) for queue, job in heads if job and job[1] <= uptime]
        self._first_seen = {head: self._first_seen.get(head, uptime) for head in overdue}
        stalled = (head[0] for head in overdue if uptime - self._first_seen[head] > STALLED_AFTER)
        await self._forget_replaced_posts()
        otherwise = host.retries.problem()
        return next((f"{queue} has stalled. Restart the bot." for queue in stalled), otherwise)

    async def _forget_replaced_posts(self) -> None:
        """Clear the retries of rows that left the outbox unsent, such as a replaced board."""
        for work in deliveries.RETRIED:
            for row_id in self._host.retries.failing(work):
                if not await outbox.holds(self._host.db, row_id):
                    self._host.retries.clear(work, row_id)
