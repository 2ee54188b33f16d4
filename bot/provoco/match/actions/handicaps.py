"""Works out a handicap from two players' ratings."""

from provoco.base.rules.players import Player
from provoco.base.store.database import Reader
from provoco.match.rules import handicaps
from provoco.match.rules.match import Match, place_of
from provoco.match.store import ratings


async def settled(db: Reader, challenge: Match, opponent: Player) -> Match:
    """The challenge with any handicap that `auto` gives, now that its opponent is known."""
    if not challenge.has_auto_handicap:
        return challenge
    lead = await _lead(db, challenge, challenge.player(challenge.challenger), opponent)
    step = handicaps.step_for(challenge.opening.variant, abs(lead))
    return handicaps.given(challenge, step, to_challenger=lead < 0) if step else challenge


async def would_suit(db: Reader, even: Match) -> bool:
    """Whether this was an ordinary game, between players to whom `auto` would give a handicap."""
    if even.has_set_opening or even.has_auto_handicap:
        return False
    lead = await _lead(db, even, *even.players)
    return handicaps.step_for(even.opening.variant, abs(lead)) > 0


async def _lead(db: Reader, match: Match, one: Player, other: Player) -> float:
    """By how much `one` is rated higher. It is 0 until both have played enough to tell."""
    pool = ratings.Pool(place_of(match).guild_id, match.opening.variant.name)
    values = []
    for player in one, other:
        if await ratings.games_played(db, pool, player.id) < handicaps.GAMES_BEFORE_AUTO:
            return 0
        values.append((await ratings.get(db, pool, player.id)).value)
    return values[0] - values[1]
