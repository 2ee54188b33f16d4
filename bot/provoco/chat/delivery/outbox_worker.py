"""Works through the outbox: in order within a subject, and independently across subjects."""

import asyncio
import time
from collections import Counter, defaultdict, deque
from collections.abc import Coroutine, Sequence
from typing import Any, NamedTuple
from weakref import WeakValueDictionary

import discord

from provoco.base.rules.place import NoChannel
from provoco.base.rules.posts import Lane, Post, Subject
from provoco.base.runtime import deliveries, scheduler
from provoco.base.runtime.background import cancel_all
from provoco.base.runtime.uptime import STORAGE
from provoco.base.store import outbox, servers
from provoco.base.store.database import Queue
from provoco.base.store.errors import NotSaved
from provoco.base.store.outbox import Due, OutboxEntry, Taken, UnreadableRow
from provoco.chat.delivery import pace
from provoco.chat.delivery.deliverers import Chore, Deliverer, Delivery
from provoco.chat.delivery.discord_api import DiscordApi, NotYet
from provoco.chat.delivery.failures import DISCORD_ERRORS, describe, is_final, problem_from

ROOM = {
    Lane.URGENT: 128,
    Lane.ROUTINE: 12,
    Lane.CHORE: 8,
    Lane.REPLAY: 1,
    Lane.NEWS: 2,
    Lane.SLOW: 16,
}
"""How many deliveries each lane may have in flight."""
SERVERS_TO_FILL_A_LANE = 3
BACKLOG = 64  # awaited posts in flight, which is more than one server may have
LOOK_AHEAD = 12
LONGEST_WAIT = 10  # seconds for which a private answer gives way to a post
LOOK_AGAIN_AFTER = 1  # second; the timer doesn't say when it has caught up


class Round(NamedTuple):
    due: list[Due]
    has_time_for_chores: bool
    look_again_in: float | None


class OutboxWorker:
    def __init__(self, api: DiscordApi, deliverers: Sequence[Deliverer]) -> None:
        self._api, self._host = api, api.host
        self._kinds: dict[str, dict[str, type[Post]]] = defaultdict(dict)
        """By topic, and then by name."""
        self._handlers = {}
        for topic, kinds, handle in deliverers:
            for kind in kinds:
                self._kinds[topic][kind.name], self._handlers[topic, kind] = kind, handle
        self._chores: deque[Chore] = deque(maxlen=10_000)
        self.woken = api.host.alarms[Queue.OUTBOX].event
        self._worked_on: WeakValueDictionary[Subject, asyncio.Event] = WeakValueDictionary()
        self._jobs: dict[Lane, dict[asyncio.Task[None], Due | None]] = {lane: {} for lane in Lane}
        """What is in flight. A chore that isn't stored has no entry."""
        self._awaited: dict[int, float] = {}
        """By row, the uptime at which each delivery that somebody is waiting for began."""

    def backlog_since(self) -> float | None:
        """If boards are being made faster than they can be posted, the uptime since when."""
        return min(self._awaited.values()) if len(self._awaited) >= BACKLOG else None

    async def stop(self) -> None:
        await cancel_all([task for jobs in self._jobs.values() for task in jobs])

    async def caught_up(self, subject: Subject) -> None:
        """Wait, though not for long, until a subject's posts have arrived or been tried."""
        host, until = self._host, time.monotonic() + LONGEST_WAIT
        while time.monotonic() < until and await outbox.has_untried_post(host.db, subject):
            worked_on = self._worked_on.setdefault(subject, asyncio.Event())
            await host.wait(worked_on, until - time.monotonic())

    async def start_what_is_due(self) -> float | None:
        """Gives the seconds until more may be. Each delivery that ends also calls for a round."""
        if STORAGE in self._host.uptime.faults:
            return None  # We couldn't record a delivery, so would repeat it.
        plan = await self._choose()
        if self._fill(plan.due):
            self.woken.set()  # There may be more beyond those that we looked at.
        while plan.has_time_for_chores and self._chores and self._has_room(Lane.CHORE):
            self._start(Lane.CHORE, None, _unhurried(self._chores.popleft()))
        return plan.look_again_in

    async def _choose(self) -> Round:
        """Chores wait until every post that tells someone something has been started."""
        host, lanes = self._host, [lane for lane in Lane if self._has_room(lane)]
        posts_are_queuing = Lane.URGENT not in lanes or Lane.ROUTINE not in lanes
        busy = {
            lane: self._taken(lane) for lane in lanes if lane < Lane.CHORE or not posts_are_queuing
        }
        entries = (
            await outbox.next_due(host.db, busy, LOOK_AHEAD, deliveries.backing_off(host))
            if busy
            else []
        )
        uptime = host.now().uptime
        due = [each for each in entries if each.at <= uptime]
        posts = [each for each in due if each.lane < Lane.CHORE]
        wait = host.seconds_until(
            min((each.at for each in entries if each.at > uptime), default=None)
        )
        if posts or posts_are_queuing:
            return Round(posts, False, wait)
        if await self._timer_is_behind():
            return Round([], False, LOOK_AGAIN_AFTER)
        return Round(due, True, wait)

    async def _timer_is_behind(self) -> bool:
        """If so, more results or reminders are about to come, and chores would slow them."""
        host = self._host
        due = await scheduler.next_on_timer(host)
        return host.uptime.running and due is not None and due[1] < host.now().uptime - 1

    def _taken(self, lane: Lane) -> Taken:
        """A chore waits for its subject's posts, but no post ever waits for a chore."""
        lanes = {Lane.URGENT, Lane.ROUTINE, lane}
        subjects = [due.subject for each in lanes for due in self._jobs[each].values() if due]
        return Taken(subjects, self._servers_at_their_share(lane))

    def _servers_at_their_share(self, lane: Lane) -> list[int]:
        places = Counter(due.guild_id for due in self._jobs[lane].values() if due)
        share = ROOM[lane] // SERVERS_TO_FILL_A_LANE
        return [guild_id for guild_id, count in places.items() if count >= share]

    def _has_room(self, lane: Lane) -> bool:
        return len(self._jobs[lane]) < ROOM[lane]

    def _fill(self, due: list[Due]) -> bool:
        """Start deliveries while there is room, and say whether any was."""
        started: set[Subject] = set()
        for each in due:  # None of these was busy when it was read.
            is_free = self._has_room(each.lane) and each.subject not in started
            if is_free and each.guild_id not in self._servers_at_their_share(each.lane):
                self._start(each.lane, each, self._deliver_all(each.id, each.subject, each.lane))
                started.add(each.subject)
        return bool(started)

    def _start(self, lane: Lane, due: Due | None, work: Coroutine[Any, Any, None]) -> None:
        def finished(task: asyncio.Task[None]) -> None:
            del self._jobs[lane][task]
            self.woken.set()
            if due and (worked_on := self._worked_on.pop(due.subject, None)):
                worked_on.set()

        task = asyncio.create_task(work)
        self._jobs[lane][task] = due
        task.add_done_callback(finished)

    async def _deliver_all(self, due_id: int, subject: Subject, lane: Lane) -> None:
        host = self._host
        try:
            uptime = host.now().uptime
            unreadable, kinds = (
                host.retries.backing_off(deliveries.UNREADABLE),
                self._kinds[subject.topic],
            )
            entries = await outbox.waiting(host.db, subject, uptime, lane, unreadable, kinds)
            # Retries are paced too, since after an outage there may be thousands.
            pace.can_wait.set(all(each.lane > Lane.URGENT or each.attempts for each in entries))
            if not pace.can_wait.get():
                self._awaited[due_id] = uptime
            while entries and await self._attempt(subject, entries):
                del entries[0]
        except NotSaved:
            pass  # The entries stay until the database is back.
        except Exception as error:
            row_id = error.row_id if isinstance(error, UnreadableRow) else due_id
            host.retries.note(deliveries.UNREADABLE, row_id, error)
        finally:
            self._awaited.pop(due_id, None)

    async def _attempt(self, subject: Subject, entries: list[OutboxEntry[Post]]) -> bool:
        """Try the first entry, and say whether it is out of the way."""
        host, entry = self._host, entries[0]
        try:
            if not await servers.has_removed_bot(host.db, entry.guild_id):
                handle = self._handlers[subject.topic, type(entry.post)]
                await handle(Delivery(self._api, entry, self._chores.append))
            await deliveries.done(host, entry)
            return True
        except NotSaved:
            raise
        except discord.RateLimited as limited:
            await deliveries.put_off(host, entries, limited.retry_after)
            return False
        except (*DISCORD_ERRORS, NoChannel, NotYet) as error:
            cause = f"{subject}, {entry.post.name}: {describe(error)}"
            return await deliveries.failed(
                host, entries, cause, is_final(error), problem_from(error)
            )
        except Exception as error:
            return await deliveries.failed(host, entries, error)


async def _unhurried(chore: Chore) -> None:
    pace.can_wait.set(True)
    await chore()
