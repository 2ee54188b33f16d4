"""Finds the games under way in which the computer's opinion of a position would be help."""

from collections.abc import Awaitable, Callable, Sequence
from functools import partial

from provoco.base.rules.hooks import Hook
from provoco.base.rules.players import Player
from provoco.base.runtime.host import Host
from provoco.base.store.database import Reader
from provoco.match.rules.fair_play import could_soon_arise, equivalent_positions, is_closed_to_all
from provoco.match.rules.match import Match
from provoco.match.rules.state import Status
from provoco.match.store import live_positions, matches
from provoco_engine import Position

OWN_GAMES: Hook[
    Callable[[Reader, Player, int | None, Callable[[Match], bool]], Awaitable[list[Match]]]
] = Hook()
"""Gives games that someone takes part in without a side. Gets their server, and `may_watch`."""


async def closed_to(
    host: Host,
    player: Player,
    positions: Sequence[Position],
    guild_id: int | None,
    may_watch: Callable[[Match], bool],
) -> set[Position]:
    """Which of these positions the player can see being played, or could soon have to play."""
    telling = {position: equivalent_positions(position) for position in positions}
    if not (texts := set().union(*telling.values())):
        return set()
    found = await live_positions.near(host.db, positions[0].variant.name, texts, player, guild_id)
    standing = {
        match.position.text for match in found if may_watch(match) or is_closed_to_all(match)
    }
    seen = {position for position in positions if telling[position] & standing}
    return seen | await _ahead_in_own_games(host, player, positions, guild_id, may_watch)


async def is_closed_anywhere(host: Host, player: Player, position: Position) -> bool:
    """As `closed_to`, but on any server, for when it isn't known what the player can see."""
    standing = await live_positions.anywhere(
        host.db, position.variant.name, equivalent_positions(position)
    )
    return standing or bool(
        await _ahead_in_own_games(host, player, [position], None, lambda _: False)
    )


async def _ahead_in_own_games(
    host: Host,
    player: Player,
    positions: Sequence[Position],
    guild_id: int | None,
    may_watch: Callable[[Match], bool],
) -> set[Position]:
    own = await matches.of_player(host.db, player, Status.PLAYING)
    for games_of in host.hooks[OWN_GAMES]:
        own += await games_of(host.db, player, guild_id, may_watch)
    games = [
        match
        for match in own
        if match.kind.is_watched and match.position.variant.name == positions[0].variant.name
    ]
    jobs = [partial(could_soon_arise, positions, match) for match in games]
    return set().union(*await host.workers.run_short(jobs))
