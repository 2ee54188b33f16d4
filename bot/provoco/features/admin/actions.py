"""Ending and annulling games."""

from collections.abc import Callable

from provoco.base.rules.players import Player
from provoco.base.rules.powers import Actor
from provoco.base.rules.times import Now
from provoco.base.runtime.host import Host
from provoco.base.store import players
from provoco.base.store.database import Reader
from provoco.competition.actions import ENTRANTS
from provoco.features.admin.rules import require_able_to_rule
from provoco.match.actions.editing import editing
from provoco.match.rules.changes import Change
from provoco.match.rules.match import Match

Ruling = Callable[[Match, Player, Now], Change[Match]]


async def require_able(db: Reader, actor: Actor, match: Match) -> None:
    entrants = [each for find in db.hooks[ENTRANTS] for each in await find(db, match)]
    require_able_to_rule(actor, match, entrants)


async def rule(host: Host, match_id: int, actor: Actor, ruling: Ruling) -> Match:
    async with editing(host, match_id) as edit:
        await require_able(edit.db, actor, edit.match)
        moderator = await players.enrol(edit.db, actor.player)
        return await edit.save(ruling(edit.match, moderator, edit.now))
