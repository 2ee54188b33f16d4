"""Changing a match: load it, decide, and save the change with its events, in one transaction."""

import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass, replace

from provoco.core import deadlines
from provoco.core.changes import Change
from provoco.core.deeds import Deed, Server
from provoco.core.events import Subject, Topic
from provoco.core.match import Ending, Match, Result, Status
from provoco.core.players import COMPUTER
from provoco.core.times import Now
from provoco.host import competitions, ratings
from provoco.host.host import Host
from provoco.store import deeds, guesses, matches, moves, outbox
from provoco.store.database import Queue, Writer
from provoco.store.errors import NotSaved
from provoco_engine.errors import Refusal
from provoco_engine.text import Text

log = logging.getLogger(__name__)


@dataclass
class Edit:
    """A match inside a transaction. `match` follows each save."""

    db: Writer
    match: Match
    now: Now
    urgent: bool = True
    """Someone is waiting to see the outcome, so it goes out ahead of the timer's work."""

    async def save(self, change: Change) -> Match:
        before, match = self.match, change.match
        await matches.update(self.db, before, match)
        if match.moves_played < before.moves_played:
            await moves.remove_after(self.db, match.id, match.moves_played)
        if match.moves_played < before.moves_played or match.result != before.result:
            await guesses.remove_after(self.db, match.id, match.moves_played)
        for move in change.moves:
            await moves.add(self.db, match.id, move)
        for event in change.events if match.place else ():
            await outbox.add(
                self.db, Subject(Topic.MATCH, match.id), event, self.now.uptime, self.urgent
            )
        if match.status is Status.OVER and match.result != before.result:
            if match.rated:
                await ratings.settle(self.db, match, self.now.wall)
            await competitions.result_changed(self.db, before, match, self.now)
        if match.place and match.result == Result(Ending.WITHDRAWN) != before.result:
            challenger, server = match.player(match.challenger), Server(match.place.guild_id)
            await deeds.add(self.db, Deed.WITHDREW, server, self.now.wall, challenger)
        if match.kind.is_watched and match.waits_for(
            COMPUTER
        ):  # Nobody's click will ask for its move.
            self.db.wake(Queue.COMPUTER)
        if match.status is not before.status and not self.db.trial:
            log.info("Game #%s is %s", match.id, match.status)
        self.match = match
        return match


@asynccontextmanager
async def editing(host: Host, match_id: int, urgent: bool = True) -> AsyncIterator[Edit]:
    """For what the host itself does to a match."""
    async with host.transaction() as db:
        yield Edit(db, await matches.get(db, match_id), host.now(), urgent)


@asynccontextmanager
async def acting(host: Host, match_id: int, now: Now) -> AsyncIterator[Edit]:
    """For what a person did at `now`. It is refused if time had run out by then."""
    try:
        for may_prove in (True, False):
            async with host.transaction() as db:
                # A fault may have turned the clocks back since.
                now = replace(now, uptime=min(now.uptime, host.now().uptime))
                edit = Edit(db, await matches.get(db, match_id), now)
                if not deadlines.has_expired(edit.match, now):
                    yield edit
                    return
            deadline = edit.match.clock.deadline
            if not (may_prove and deadline and host.uptime.proven_at < deadline):
                break
            await host.evidence.prove()
    except NotSaved:
        host.uptime.rewind(now.uptime)  # The wait for the database was not the player's.
        raise
    if edit.match.status is Status.CHALLENGE:
        raise Refusal(Text("That challenge has lapsed. Make a new one with /challenge."))
    if edit.match.kind.takes_votes:
        raise Refusal(Text("That came after voting closed. The next board is on its way."))
    # Only the timer ends the game, since a move that was sent in time may still be on its way.
    raise Refusal(
        Text(
            "Time ran out in game #{number}. Wait a minute or two for the result.", number=match_id
        )
    )
