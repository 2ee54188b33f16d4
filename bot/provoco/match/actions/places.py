"""What happens to games when their channel or server comes and goes."""

from collections.abc import Awaitable, Callable, Collection, Mapping

from provoco.base.rules.hooks import Hook
from provoco.base.rules.place import ChannelProblem, Place
from provoco.base.rules.players import Player
from provoco.base.rules.powers import Actor
from provoco.base.rules.times import Now
from provoco.base.rules.viewers import Viewers
from provoco.base.runtime.host import Host
from provoco.base.store import channels, players, servers
from provoco.base.store.database import Writer
from provoco.match.actions.challenges import close_challenges_in_its_way, require_free
from provoco.match.actions.editing import Edit, acting, editing
from provoco.match.rules import places
from provoco.match.rules.changes import Change
from provoco.match.rules.match import Match, place_of
from provoco.match.rules.places import ChannelState
from provoco.match.rules.state import Hold, Status
from provoco.match.store import matches, spectators

SERVER_LEFT: Hook[Callable[[Writer, int, Now], Awaitable[None]]] = Hook()
"""The bot has been removed from the server with this id. Nothing more can be posted there."""

Decision = Callable[[Match, Now], Change[Match]]


async def channels_seen(
    host: Host, match_ids: Collection[int], seen: ChannelProblem | ChannelState
) -> None:
    await _decide_all(host, match_ids, lambda match, now: places.channel_seen(match, seen, now))


async def server_seen(host: Host, guild_id: int, unavailable: bool) -> None:
    """Hold a server's games while Discord says that it is unavailable."""
    if unavailable:
        match_ids = list(await matches.places_on_server(host.db, guild_id, Status.PLAYING))
    else:
        match_ids = await matches.held_on_server(host.db, guild_id, Hold.OUTAGE)
    await _decide_all(host, match_ids, lambda match, now: places.outage(match, unavailable, now))


async def note_viewers(host: Host, guild_id: int, seen: Mapping[int, Viewers]) -> None:
    """Save each channel's viewers, for when the channel is gone or hidden from the bot."""
    known = await channels.of_server(host.db, guild_id)
    if changed := {key: viewers for key, viewers in seen.items() if known.get(key) != viewers}:
        async with host.transaction() as db:
            await channels.save(db, guild_id, changed)


async def note_present(host: Host, guild_ids: Collection[int], bot_id: int) -> None:
    if guild_ids:
        async with host.transaction() as db:
            for guild_id in guild_ids:
                await servers.mark_present(db, guild_id, bot_id)


async def sync_servers(host: Host, guild_ids: set[int], bot_id: int) -> None:
    """Catch up with the servers that were joined or left while the bot was away."""
    known = await servers.present(host.db)
    await note_present(host, [each for each in guild_ids if known.get(each) != bot_id], bot_id)
    for guild_id in known.keys() - guild_ids:
        if known[guild_id] == bot_id:
            await bot_removed(host, guild_id)
        else:  # Starting with another bot's token by mistake must close no games.
            games = await matches.places_on_server(host.db, guild_id, Status.PLAYING)
            await channels_seen(host, games, ChannelProblem.SHUT_OUT)


async def rehome(host: Host, match_id: int, place: Place) -> None:
    """Move a game whose channel was deleted to a new place."""
    async with editing(host, match_id, urgent=False) as edit:
        await edit.save(places.rehome(edit.match, place, edit.now))


async def relocate(host: Host, match_id: int, actor: Actor, place: Place, now: Now) -> Match:
    async with acting(host, match_id, now) as edit:
        change = places.relocate(edit.match, actor, place, now)
        if place.channel_id != place_of(edit.match).channel_id:
            await require_free(edit.db, place.channel_id)
        await edit.save(change)
        await close_challenges_in_its_way(edit)
        return edit.match


async def follow(host: Host, match_id: int, player: Player) -> None:
    """Remember a follower, to add them to the new thread if the game moves."""
    async with host.transaction() as db:
        if (await matches.get(db, match_id)).status is Status.PLAYING:
            await spectators.add(db, match_id, await players.enrol(db, player))


async def bot_removed(host: Host, guild_id: int) -> None:
    async with host.transaction() as db:
        now = host.now()
        await servers.mark_removed(db, guild_id, now.wall)
        for react in db.hooks[SERVER_LEFT]:
            await react(db, guild_id, now)
        for status in (Status.CHALLENGE, Status.PLAYING):
            await _decide(
                db, await matches.places_on_server(db, guild_id, status), places.bot_removed, now
            )


async def _decide_all(host: Host, match_ids: Collection[int], decision: Decision) -> None:
    if match_ids:
        async with host.transaction() as db:
            await _decide(db, match_ids, decision, host.now())


async def _decide(db: Writer, match_ids: Collection[int], decision: Decision, now: Now) -> None:
    for match_id in match_ids:
        for match in await matches.with_ids(db, [match_id]):
            await Edit(db, match, now, urgent=False).save(decision(match, now))
