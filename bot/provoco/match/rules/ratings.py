"""Glicko-2, after Mark Glickman's "Example of the Glicko-2 system"."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

from provoco.base.rules.times import DAY

START, MOST_DEVIATION, PROVISIONAL = 1500.0, 350.0, 160.0
GAMES_TO_COUNT_IN_FULL = 3  # on the leaderboard
TAU = 0.5
SCALE = 173.7178
TOLERANCE = 1e-6
IDLE_PERIOD = 3 * DAY  # A settled rating turns provisional after well over a year without a game.
MOST_RATED_A_DAY = 5  # between the same two players


@dataclass(frozen=True, slots=True)
class Rating:
    value: float = START
    deviation: float = MOST_DEVIATION
    volatility: float = 0.06
    rated_at: float | None = None

    @property
    def provisional(self) -> bool:
        return self.deviation >= PROVISIONAL

    def at(self, wall: float) -> "Rating":
        """The rating at this date, grown less certain since its last game."""
        periods = max(wall - (self.rated_at or wall), 0) / IDLE_PERIOD
        deviation = math.hypot(self.deviation, self.volatility * SCALE * math.sqrt(periods))
        return replace(self, deviation=min(deviation, MOST_DEVIATION), rated_at=wall)

    def __str__(self) -> str:
        return f"{self.value:.0f}{'?' if self.provisional else ''}"


@dataclass(frozen=True, slots=True)
class RatingChange:
    before: Rating
    after: Rating

    @property
    def gain(self) -> float:
        return self.after.value - self.before.value

    def undone(self, current: Rating) -> Rating:
        """The rating without this change. Any games rated since then keep their effect."""
        if current == self.after:
            return self.before
        return replace(current, value=current.value - self.gain)


def leaderboard_score(rating: Rating, games: int) -> float:
    """The score that orders the leaderboard. It doesn't change as time passes.

    One lucky win can give the highest rating, so a newcomer's counts for only part of its gain.
    """
    return START + (rating.value - START) * min(games / GAMES_TO_COUNT_IN_FULL, 1)


def after_games(rating: Rating, games: Sequence[tuple[Rating, float]], lead: float = 0) -> Rating:
    """One rating period. Each game is the opponent's rating and the points scored against it.

    `lead` is what a colour or a handicap was worth to this player. Unlike a gap between ratings it
    is not in doubt, so it counts in full. Otherwise a newcomer would gain by always taking one.
    """
    information = surprise = 0.0
    for opponent, points in games:
        weight = 1 / math.sqrt(1 + 3 * (opponent.deviation / SCALE / math.pi) ** 2)
        expected = 1 / (1 + math.exp(-(weight * (rating.value - opponent.value) + lead) / SCALE))
        information += weight**2 * expected * (1 - expected)
        surprise += weight * (points - expected)
    variance = (rating.deviation / SCALE) ** 2
    volatility = _volatility(rating.volatility, variance + 1 / information, surprise / information)
    variance = 1 / (1 / (variance + volatility**2) + information)
    return Rating(
        rating.value + SCALE * variance * surprise,
        min(SCALE * math.sqrt(variance), MOST_DEVIATION),
        volatility,
        rating.rated_at,
    )


def _volatility(old: float, variance: float, improvement: float) -> float:
    """The root of the paper's f(x), by bisection."""
    centre = math.log(old**2)

    def f(x: float) -> float:
        spread = variance + math.exp(x)
        return math.exp(x) * (improvement**2 - spread) / (2 * spread**2) - (x - centre) / TAU**2

    low, high = centre - 1, centre + 1
    while f(high) > 0:
        high += 1
    while high - low > TOLERANCE:
        middle = (low + high) / 2
        low, high = (middle, high) if f(middle) > 0 else (low, middle)
    return math.exp(low / 2)
