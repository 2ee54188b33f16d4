"""Finds the games under way in which the computer's opinion of a position would be help."""

import asyncio
from collections.abc import Callable, Sequence

from provoco.core.fair_play import could_soon_arise, telling_texts
from provoco.core.match import Match, Status
from provoco.core.players import Player
from provoco.store import live_positions, matches
from provoco.store.database import Reader
from provoco_engine import Position


async def closed_to(
    db: Reader,
    player: Player,
    positions: Sequence[Position],
    guild_id: int | None,
    may_watch: Callable[[Match], bool],
) -> set[Position]:
    """Those of one game's positions that they can see being played, or could soon have to play."""
    telling = {position: telling_texts(position) for position in positions}
    if not (texts := set().union(*telling.values())):
        return set()
    found = await live_positions.near(db, positions[0].variant.name, texts, player, guild_id)
    standing = {match.position.text for match in found if may_watch(match)}
    seen = {position for position in positions if telling[position] & standing}
    return seen | await _ahead_in_own_games(db, player, positions)


async def is_closed_anywhere(db: Reader, player: Player, position: Position) -> bool:
    """For when it isn't known what the player can see."""
    standing = await live_positions.anywhere(db, position.variant.name, telling_texts(position))
    return standing or bool(await _ahead_in_own_games(db, player, [position]))


async def _ahead_in_own_games(
    db: Reader, player: Player, positions: Sequence[Position]
) -> set[Position]:
    games = [
        match
        for match in await matches.of_player(db, player, Status.PLAYING)
        if not match.is_practice and match.position.variant.name == positions[0].variant.name
    ]
    # A review has hundreds of positions, and a player may have fifty games.
    return await asyncio.to_thread(could_soon_arise, positions, games) if games else set()
