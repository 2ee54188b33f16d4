"""Finished games in bulk: which are asked for, which may be seen, and what they add up to."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field

from provoco.match.rules.state import Result
from provoco_engine import Side
from provoco_engine.game import Variant

ANYONE = -3
"""Stands for any player's id. Buttons' ids hold this number, so it must not change."""
MOST_DOWNLOADED = 5000
MOST_MEGABYTES = 8  # Discord takes 10.


@dataclass(frozen=True, slots=True)
class Search:
    """A filter on finished games. With no player, it covers the server where it is asked."""

    player_id: int = ANYONE
    opponent_id: int = ANYONE
    game: str = ""
    """Empty for every game."""


@dataclass(frozen=True, slots=True)
class Audience:
    """What someone may see: their own games, and those in some rooms of the server they ask in.

    A room is what decides who may watch: a private thread, or else a channel with its threads.
    """

    player_id: int
    guild_id: int | None
    room_ids: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class Tally:
    """Some games that ended alike."""

    variant: Variant
    result: Result
    is_ordinary: bool
    """Whether they were between people, and from the usual opening."""
    side: Side | None
    """The side of the player who was asked about, in games between people."""
    games: int
    moves: int


@dataclass(slots=True)
class Balance:
    variant: Variant
    wins: Counter[Side | None] = field(default_factory=Counter)
    """Draws are under None."""
    moves: int = 0

    @property
    def games(self) -> int:
        return self.wins.total()

    @property
    def average_length(self) -> int:
        return round(self.moves / self.games)


def balances(tallies: Iterable[Tally]) -> list[Balance]:
    """Wins by colour in each variant's ordinary games, the most played variant first."""
    found: dict[Variant, Balance] = {}
    for tally in tallies:
        if tally.is_ordinary and tally.result.counts:
            balance = found.setdefault(tally.variant, Balance(tally.variant))
            balance.wins[tally.result.winner] += tally.games
            balance.moves += tally.moves
    return sorted(found.values(), key=lambda balance: -balance.games)


def score(tallies: Iterable[Tally]) -> Counter[float]:
    """How many games gave the player who was asked about 1 point, a half or none."""
    games: Counter[float] = Counter()
    for tally in tallies:
        if tally.side and tally.result.counts:
            games[tally.result.points(tally.side)] += tally.games
    return games
