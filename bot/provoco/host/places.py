"""What happens to games when their channel or server comes and goes."""

from collections.abc import Callable, Collection

from provoco.core import places
from provoco.core.changes import Change
from provoco.core.match import Match, Place, Status
from provoco.core.players import Player
from provoco.core.times import Now
from provoco.core.tournaments import cancel
from provoco.host.challenges import require_free
from provoco.host.editing import Edit, acting
from provoco.host.host import Host
from provoco.store import matches, servers, tournaments
from provoco.store.database import Session

Decision = Callable[[Match, Now], Change]


async def decide(host: Host, match_ids: Collection[int], decision: Decision) -> None:
    if match_ids:
        async with host.transaction() as db:
            await _decide(db, match_ids, decision, host.now())


async def relocate(
    host: Host, match_id: int, player: Player, moderator: bool, place: Place, now: Now
) -> Match:
    async with acting(host, match_id, player, now) as edit:
        change = places.relocate(edit.match, player, moderator, place, now)
        if place.channel_id != places.place_of(edit.match).channel_id:
            await require_free(edit.db, place.channel_id)
        return await edit.save(change)


async def bot_removed(host: Host, guild_id: int) -> None:
    async with host.transaction() as db:
        now = host.now()
        await servers.mark_removed(db, guild_id, now.wall)
        for tournament_id in await tournaments.unfinished_on_server(db, guild_id):
            await tournaments.save(db, cancel(await tournaments.get(db, tournament_id)))
        for status in (Status.CHALLENGE, Status.PLAYING):
            await _decide(
                db, await matches.places_on_server(db, guild_id, status), places.bot_removed, now
            )


async def _decide(db: Session, match_ids: Collection[int], decision: Decision, now: Now) -> None:
    for match_id in match_ids:
        for match in await matches.with_ids(db, [match_id]):
            await Edit(db, match, now, urgent=False).save(decision(match, now))
