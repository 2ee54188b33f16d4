"""What it means for the clocks when the answer to a command or click fails, or gets through."""

import contextlib
from collections.abc import Callable

from provoco.base.rules.players import Player
from provoco.base.runtime.host import Host
from provoco.base.store import players
from provoco.base.store.errors import Damaged, NotSaved
from provoco.match.actions.editing import Edit
from provoco.match.rules import pauses
from provoco.match.rules.changes import Change
from provoco.match.rules.match import Match
from provoco.match.store import matches


async def failed(host: Host, person: Player, asked_at: float) -> None:
    assert person.user_id is not None
    host.health.unanswered(person.user_id, asked_at)
    host.request_health_check()
    host.unanswered.add(person.user_id)
    await _in_their_games(host, person, lambda match: pauses.begin(match, asked_at))


async def arrived(host: Host, person: Player) -> None:
    host.health.answered()
    if person.user_id in host.unanswered:
        host.unanswered.remove(person.user_id)
        await _in_their_games(host, person, lambda match: pauses.end(match, host.now().uptime))


async def _in_their_games(host: Host, person: Player, decide: Callable[[Match], Match]) -> None:
    """Change the games that wait for this person. A failed save stops the clocks anyway."""
    with contextlib.suppress(NotSaved, Damaged):
        async with host.transaction() as db:
            waiting = await matches.waiting_for(db, players.recognise(db, person))
            for match in await matches.with_ids(db, waiting):
                await Edit(db, match, host.now()).save(Change(decide(match)))
