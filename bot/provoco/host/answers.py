"""What it means for the clocks when the answer to a command or click fails, or gets through."""

import contextlib
from collections.abc import Callable

from provoco.core import pauses
from provoco.core.changes import Change
from provoco.core.players import Player
from provoco.core.posted import Match
from provoco.host.editing import Edit
from provoco.host.host import Host
from provoco.store import matches, players
from provoco.store.errors import Damaged, NotSaved


async def failed(host: Host, person: Player, asked_at: float) -> None:
    assert person.user_id is not None
    host.evidence.unanswered(person.user_id, asked_at)
    host.doubt()
    host.unanswered.add(person.user_id)
    await _in_their_games(host, person, lambda match: pauses.begin(match, asked_at))


async def arrived(host: Host, person: Player) -> None:
    host.evidence.answered()
    if person.user_id in host.unanswered:
        host.unanswered.remove(person.user_id)
        await _in_their_games(host, person, lambda match: pauses.end(match, host.now().uptime))


async def _in_their_games(host: Host, person: Player, decide: Callable[[Match], Match]) -> None:
    """Those that wait for this person. No clock runs in a game that can't be saved."""
    with contextlib.suppress(NotSaved, Damaged):
        async with host.transaction() as db:
            waiting = await matches.waiting_for(db, players.recognise(db, person))
            for match in await matches.with_ids(db, waiting):
                await Edit(db, match, host.now()).save(Change(decide(match)))
