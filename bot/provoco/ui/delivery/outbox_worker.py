"""Works through the outbox: in order within a subject, and independently across subjects."""

import asyncio
import contextlib
import logging
from collections.abc import Coroutine, Hashable
from typing import Any, Protocol

from provoco.core.events import Subject, Topic
from provoco.core.places import NoChannel
from provoco.host import deliveries
from provoco.host.background import cancel_all
from provoco.host.host import Host
from provoco.host.uptime import STORAGE
from provoco.store import outbox
from provoco.store.database import Queue
from provoco.store.errors import NotSaved
from provoco.store.outbox import OutboxEntry
from provoco.ui.delivery.discord_api import DiscordApi, NotYet
from provoco.ui.delivery.failures import DISCORD_ERRORS, describe, is_final, loss_from
from provoco.ui.delivery.match_posts import MatchPosts
from provoco.ui.delivery.tournament_posts import TournamentPosts

log = logging.getLogger(__name__)

# What someone is waiting for starts at once. The rest starts only while little else is in flight,
# so it can't use up Discord's rate limit ahead of a board.
ROOM_FOR_URGENT, ROOM_FOR_THE_REST = 128, 8


class Posts(Protocol):
    async def deliver(self, entry: OutboxEntry) -> None:
        """Send an entry's message, and tell the host that it is done."""


class OutboxWorker:
    def __init__(self, host: Host, api: DiscordApi) -> None:
        self._host = host
        match_posts = MatchPosts(host, api)
        self._boards = match_posts.boards
        self._posts: dict[Topic, Posts] = {
            Topic.MATCH: match_posts,
            Topic.TOURNAMENT: TournamentPosts(host, api),
        }
        self.woken = host.alarms[Queue.OUTBOX].event
        self._in_flight: dict[Hashable, asyncio.Task[None]] = {}

    async def stop(self) -> None:
        await cancel_all(list(self._in_flight.values()))

    async def start_what_is_due(self) -> float | None:
        if STORAGE in self._host.uptime.faults:
            return None  # We couldn't record a delivery, so would repeat it.
        busy = [key for key in self._in_flight if isinstance(key, Subject)]
        entries = await outbox.next_due(self._host.db, busy, ROOM_FOR_THE_REST)
        uptime = self._host.now().uptime
        due = [each for each in entries if each.at <= uptime]
        started = self._fill([each.subject for each in due if each.urgent], ROOM_FOR_URGENT)
        while self._boards.old and len(self._in_flight) < ROOM_FOR_THE_REST:
            self._start(object(), self._boards.tidy(self._boards.old.popleft()))
        started |= self._fill([each.subject for each in due if not each.urgent], ROOM_FOR_THE_REST)
        if started and len(entries) >= ROOM_FOR_THE_REST:
            self.woken.set()  # There may be more beyond the limit.
        upcoming = (each.at for each in entries if each.at > uptime)
        return self._host.seconds_until(min(upcoming, default=None))

    def _fill(self, subjects: list[Subject], room: int) -> bool:
        """Start deliveries while there is room, and say whether any was."""
        before = len(self._in_flight)
        for subject in subjects:
            if subject not in self._in_flight and len(self._in_flight) < room:
                self._start(subject, self._deliver_all(subject))
        return len(self._in_flight) > before

    def _start(self, key: Hashable, work: Coroutine[Any, Any, None]) -> None:
        def finished(_: object) -> None:
            self._in_flight.pop(key, None)
            self.woken.set()

        self._in_flight[key] = asyncio.create_task(work)
        self._in_flight[key].add_done_callback(finished)

    async def _deliver_all(self, subject: Subject) -> None:
        with contextlib.suppress(NotSaved):  # The entries stay until the database is back.
            entries = await outbox.waiting(self._host.db, subject, self._host.now().uptime)
            while entries and await self._attempt(subject, entries):
                del entries[0]

    async def _attempt(self, subject: Subject, entries: list[OutboxEntry]) -> bool:
        """Try the first entry, and say whether it is out of the way."""
        entry = entries[0]
        try:
            await self._posts[subject.topic].deliver(entry)
            return True
        except NotSaved:
            raise
        except (*DISCORD_ERRORS, NoChannel, NotYet) as error:
            log.warning("%s: %s not sent: %s", subject, entry.event.kind, describe(error))
            final, loss = is_final(error), loss_from(error)
        except Exception:
            log.exception("%s: %s not sent", subject, entry.event.kind)
            final, loss = False, None
        return await deliveries.failed(self._host, entries, final, loss)
