"""Works through the outbox: in order within a match, and independently across matches."""

import asyncio
import contextlib
import logging
from collections.abc import Coroutine, Hashable
from typing import Any

from provoco.core import places
from provoco.core.changes import Event, Kind
from provoco.core.match import Loss, Match
from provoco.host.editing import editing
from provoco.host.host import Host
from provoco.host.uptime import STORAGE
from provoco.store import outbox
from provoco.store.database import Queue
from provoco.store.errors import NotSaved
from provoco.store.outbox import OutboxEntry
from provoco.ui.delivery.discord_api import DiscordApi, NotYet
from provoco.ui.delivery.failures import DISCORD_ERRORS, NoChannel, describe, is_final, loss_from
from provoco.ui.delivery.match_posts import MatchPosts, OldBoard
from provoco.ui.messages.screen import Screen

log = logging.getLogger(__name__)

# What someone is waiting for starts at once. The rest starts only while little else is in flight,
# so it can't use up Discord's rate limit ahead of a board.
ROOM_FOR_URGENT, ROOM_FOR_THE_REST = 128, 8
LONGEST_BACK_OFF = 600
MAX_ATTEMPTS = 150  # about a day
CALLS_TO_MOVE = (Kind.BOARD, Kind.PING, Kind.REMINDER, Kind.BACK)
MAX_ATTEMPTS_AHEAD_OF_A_CALL = 3


class OutboxWorker:
    def __init__(self, host: Host, api: DiscordApi) -> None:
        self._host = host
        self._api = api
        self._match_posts = MatchPosts(host, self._api)
        self.woken = host.alarms[Queue.OUTBOX].event
        self.in_flight: dict[Hashable, asyncio.Task[None]] = {}

    async def start_what_is_due(self) -> float | None:
        if STORAGE in self._host.uptime.faults:
            return None  # We couldn't record a delivery, so would repeat it.
        busy = [key for key in self.in_flight if isinstance(key, int)]
        entries = await outbox.next_due(self._host.db, busy, ROOM_FOR_THE_REST)
        uptime = self._host.now().uptime
        due = [(match_id, urgent) for match_id, due_at, urgent in entries if due_at <= uptime]
        started = self._fill([match_id for match_id, urgent in due if urgent], ROOM_FOR_URGENT)
        while self._match_posts.old_boards and len(self.in_flight) < ROOM_FOR_THE_REST:
            board = self._match_posts.old_boards.popleft()
            self._start(board, self._tidy(board))
        started |= self._fill(
            [match_id for match_id, urgent in due if not urgent], ROOM_FOR_THE_REST
        )
        if started and len(entries) >= ROOM_FOR_THE_REST:
            self.woken.set()  # There may be more beyond the limit.
        upcoming = (due_at for _, due_at, _ in entries if due_at > uptime)
        return self._host.seconds_until(min(upcoming, default=None))

    def _fill(self, match_ids: list[int], room: int) -> bool:
        """Start deliveries while there is room, and say whether any was."""
        before = len(self.in_flight)
        for match_id in match_ids:
            if match_id not in self.in_flight and len(self.in_flight) < room:
                self._start(match_id, self._deliver_all(match_id))
        return len(self.in_flight) > before

    def _start(self, key: Hashable, work: Coroutine[Any, Any, None]) -> None:
        def finished(_: object) -> None:
            self.in_flight.pop(key, None)
            self.woken.set()

        self.in_flight[key] = asyncio.create_task(work)
        self.in_flight[key].add_done_callback(finished)

    async def _tidy(self, board: OldBoard) -> None:
        with contextlib.suppress(*DISCORD_ERRORS):
            await self._api.edit(board.channel_id, board.message_id, Screen(board.words))

    async def _deliver_all(self, match_id: int) -> None:
        with contextlib.suppress(NotSaved):  # The entries stay until the database is back.
            entries = await outbox.waiting(self._host.db, match_id, self._host.now().uptime)
            while entries and await self._attempt(match_id, entries):
                del entries[0]

    async def _attempt(self, match_id: int, entries: list[OutboxEntry]) -> bool:
        """Try the first entry, and say whether it is out of the way."""
        entry = entries[0]
        try:
            await self._match_posts.deliver(match_id, entry)
            return True
        except NotSaved:
            raise
        except (*DISCORD_ERRORS, NoChannel, NotYet) as error:
            log.warning("Game #%s: %s not sent: %s", match_id, entry.event.kind, describe(error))
            final, loss = is_final(error), loss_from(error)
        except Exception:
            log.exception("Game #%s: %s not sent", match_id, entry.event.kind)
            final, loss = False, None

        # Backing off first means that nothing below can leave the entry in a tight loop.
        async with self._host.transaction() as db:
            pause = min(2 ** (entry.attempts + 1), LONGEST_BACK_OFF)
            await outbox.back_off(db, entries, self._host.now().uptime + pause)
        call_waits = any(each.event.kind in CALLS_TO_MOVE for each in entries[1:])
        in_the_way = call_waits and entry.event.kind is not Kind.BOARD
        patience = MAX_ATTEMPTS_AHEAD_OF_A_CALL if in_the_way else MAX_ATTEMPTS
        if not final and entry.attempts + 1 < patience:
            return False
        async with editing(self._host, match_id, urgent=False) as edit:
            await outbox.remove(edit.db, entry)
            if _holds_the_game(entry.event, edit.match, loss):
                await edit.save(places.lose(edit.match, loss or Loss.SHUT_OUT, edit.now))
        return True


def _holds_the_game(undelivered: Event, match: Match, loss: Loss | None) -> bool:
    """No clock may run on a player whom we can't show the board, or can't remind."""
    if undelivered.kind is Kind.BOARD:
        return undelivered.ref == match.serial
    if undelivered.kind is Kind.REMINDER:
        return undelivered.ref == match.serial and loss is not None
    checked = (
        undelivered.kind is Kind.CHECK and undelivered.ref == places.place_of(match).channel_id
    )
    return checked and loss is not None
