"""Bringing together people who want a game."""

from collections.abc import Sequence

from provoco.base.rules.players import Player
from provoco.base.runtime.host import Host
from provoco.base.store import blocks, players
from provoco.base.store.database import Reader
from provoco.match.rules.challenges import ChallengeRequest
from provoco.match.rules.deadlines import has_expired
from provoco.match.rules.match import Match, place_of
from provoco.match.store import challenge_pings, matches

MOST_PINGED = 25  # Each costs a request, to learn whether they can see the channel.


async def waiting(
    host: Host, guild_id: int, player: Player, asked: ChallengeRequest
) -> list[Match]:
    """The challenges that would suit this player, wherever on the server they are."""
    return [
        match
        for match in await matches.challenges_for(
            host.db, guild_id, asked.opening.variant.name, player
        )
        if asked.is_met_by(match)
        and not has_expired(match, host.now())
        and await _may_meet(host.db, match, player)
    ]


async def want_pings(host: Host, guild_id: int, player: Player, wanted: bool) -> None:
    async with host.transaction() as db:
        await challenge_pings.set_wanted(db, guild_id, await players.enrol(db, player), wanted)


async def due_a_ping(host: Host, challenge: Match) -> list[Player]:
    guild_id, wall = place_of(challenge).guild_id, host.now().wall
    due = await challenge_pings.due(host.db, guild_id, challenge.id, wall, MOST_PINGED)
    return [each for each in due if await _may_meet(host.db, challenge, each)]


async def claim_pings(host: Host, challenge: Match, people: Sequence[Player]) -> list[Player]:
    """Give the people to ping, recorded first so that two challenges ping nobody twice."""
    guild_id, wall = place_of(challenge).guild_id, host.now().wall
    async with host.transaction() as db:
        return [
            each
            for each in people
            if await challenge_pings.claim(db, guild_id, challenge.id, wall, each)
        ]


async def _may_meet(db: Reader, challenge: Match, player: Player) -> bool:
    challenger = challenge.player(challenge.challenger)
    return not (
        challenger.id == player.id
        or await blocks.exists(db, challenger, player)
        or await blocks.exists(db, player, challenger)
    )
