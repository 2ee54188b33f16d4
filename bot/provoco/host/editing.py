"""Changing a match: load it, decide, and save the change with its events, in one transaction."""

import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass

from provoco.core import deadlines
from provoco.core.changes import Change
from provoco.core.events import Subject, Topic
from provoco.core.match import Match, Status
from provoco.core.players import Player
from provoco.core.times import Now
from provoco.host import ratings
from provoco.host.host import Host
from provoco.store import matches, moves, outbox, tournaments
from provoco.store.database import Writer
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
        for move in change.moves:
            await moves.add(self.db, match.id, move)
        for event in change.events if match.place else ():
            await outbox.add(
                self.db, Subject(Topic.MATCH, match.id), event, self.now.uptime, self.urgent
            )
        if match.status is Status.OVER and match.result != before.result:
            if match.rated:
                await ratings.settle(self.db, match, self.now.wall)
            if match.tournament_id:
                await tournaments.changed(self.db, match.tournament_id)
        if match.status is not before.status:
            log.info("Game #%s is %s", match.id, match.status)
        self.match = match
        return match


@asynccontextmanager
async def editing(host: Host, match_id: int, urgent: bool = True) -> AsyncIterator[Edit]:
    """For what the host itself does to a match."""
    async with host.transaction() as db:
        yield Edit(db, await matches.get(db, match_id), host.now(), urgent)


@asynccontextmanager
async def acting(host: Host, match_id: int, player: Player, now: Now) -> AsyncIterator[Edit]:
    """For what a person did at `now`. If time had run out by then, that happens instead."""
    try:
        async with host.transaction() as db:
            edit = Edit(db, await matches.get(db, match_id), now)
            if not deadlines.has_expired(edit.match, now):
                yield edit
                return
            if deadlines.is_in_doubt(edit.match, now) and not edit.match.waits_for(player):
                raise Refusal(
                    Text(
                        "Time is up in game #{number}. Wait a minute for the result.",
                        number=match_id,
                    )
                )
            match = await edit.save(deadlines.expire(edit.match, now))
    except NotSaved:
        host.uptime.step_back(now.uptime)  # The wait for the database was not the player's.
        raise
    if match.status is Status.UNPLAYED:
        raise Refusal(Text("That challenge has lapsed. Make a new one with /challenge."))
    raise Refusal(
        Text(
            "Time ran out before that, so game #{number} is over. Try a new /challenge.",
            number=match.id,
        )
    )
