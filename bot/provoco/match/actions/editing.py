"""Changing a match: load it, decide, and save the change with its posts, in one transaction."""

import logging
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass, replace

from provoco.base.rules.hooks import Hook
from provoco.base.rules.times import Now
from provoco.base.runtime.host import Host
from provoco.base.store import outbox
from provoco.base.store.database import Writer
from provoco.base.store.errors import NotSaved
from provoco.match.rules import deadlines
from provoco.match.rules.changes import Change
from provoco.match.rules.match import Match, brought_up_to_date, place_of
from provoco.match.rules.state import Status
from provoco.match.store import matches, moves
from provoco_engine.errors import Refusal
from provoco_engine.text import Text

log = logging.getLogger(__name__)
MATCH_CHANGED: Hook[Callable[[Writer, Match, Match, Now], Awaitable[None]]] = Hook()
"""Gets the match before and after each change, in that change's own transaction."""


@dataclass
class Edit:
    """A match inside a transaction. `match` follows each save."""

    db: Writer
    match: Match
    now: Now
    urgent: bool = True
    """Someone is waiting to see the outcome, so it goes out ahead of the timer's work."""

    async def save(self, change: Change[Match]) -> Match:
        db, before, now = self.db, self.match, self.now
        change = brought_up_to_date(before, change, now)
        match = self.match = change.match
        await matches.update(db, before, match)
        if match.moves_played < before.moves_played:
            await moves.remove_after(db, match.id, match.moves_played)
        for move in change.moves:
            await moves.add(db, match.id, move)
        for post in change.posts if match.place else ():
            await outbox.add(
                db, match.subject, place_of(match).guild_id, post, now.uptime, self.urgent
            )
        for react in db.hooks[MATCH_CHANGED]:
            await react(db, before, match, now)
        if match.status is not before.status and not db.trial:
            log.info("Game #%s is %s", match.id, match.status)
        return match


@asynccontextmanager
async def editing(host: Host, match_id: int, urgent: bool = True) -> AsyncIterator[Edit]:
    """Edit a match in a transaction, with no check that its time has run out."""
    async with host.transaction() as db:
        yield Edit(db, await matches.get(db, match_id), host.now(), urgent)


@asynccontextmanager
async def acting(host: Host, match_id: int, now: Now) -> AsyncIterator[Edit]:
    """Edit a match for what a person did at `now`. Refuses if time had run out by then."""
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
            await host.health.check()
    except NotSaved:
        host.uptime.rewind(now.uptime)  # The wait for the database was not the player's.
        raise
    if edit.match.status is Status.CHALLENGE:
        raise Refusal(Text("That challenge has lapsed. Make a new one with /challenge."))
    # Only the timer ends the game, since a move that was sent in time may still be on its way.
    raise Refusal(edit.match.kind.why_too_late(match_id))
