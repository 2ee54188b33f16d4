"""Ending and annulling games."""

from collections.abc import Awaitable, Callable, Sequence

from provoco.core.changes import Change
from provoco.core.hooks import Hook
from provoco.core.moderation import require_able_to_rule
from provoco.core.players import Player
from provoco.core.posted import Match
from provoco.core.powers import Actor
from provoco.core.times import Now
from provoco.host.editing import editing
from provoco.host.host import Host
from provoco.store import players
from provoco.store.database import Reader

Ruling = Callable[[Match, Player, Now], Change[Match]]

ENTRANTS: Hook[Callable[[Reader, Match], Awaitable[Sequence[Player]]]] = Hook()
"""Those who have a stake in a game, besides its players."""


async def require_able(db: Reader, actor: Actor, match: Match) -> None:
    entrants = [each for find in db.hooks[ENTRANTS] for each in await find(db, match)]
    require_able_to_rule(actor, match, entrants)


async def rule(host: Host, match_id: int, actor: Actor, ruling: Ruling) -> Match:
    async with editing(host, match_id) as edit:
        await require_able(edit.db, actor, edit.match)
        moderator = await players.enrol(edit.db, actor.player)
        return await edit.save(ruling(edit.match, moderator, edit.now))
