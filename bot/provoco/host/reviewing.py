"""Reviews a game from its end backwards, so that what is found later is known earlier."""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from functools import partial

from provoco.core.reviews import MOST_CANDIDATES, Opinion, turning_points
from provoco.host import analysis
from provoco_engine import Position
from provoco_engine.search.player import Strength

MOST_SEQUELS = 4 * MOST_CANDIDATES  # one before and one after each, for two sides
POSITIONS_AHEAD = 4  # that a search is told of

Run = Callable[[Callable[[], Opinion]], Awaitable[Opinion]]
"""Runs one job. A review is many short ones, so that other people's can go between."""


async def opinions_of(
    positions: Mapping[int, Position], played: Sequence[str], strength: Strength, run: Run
) -> list[Opinion]:
    """`positions` are by the number of the move that each follows, up to the game's last."""
    opinions = await hindsight(positions, played, strength, run)
    numbers, last = sorted(opinions), len(played)
    first = positions[last].turn.other if last % 2 else positions[last].turn
    points = turning_points([opinions[each] for each in numbers], played, first)
    for number in sorted({each for point in points for each in (point.number - 1, point.number)}):
        later = _ahead_of(number, positions, opinions)
        job = partial(analysis.with_sequel, opinions[number], positions[number], strength, later)
        opinions[number] = await run(job)
    return [opinions[each] for each in numbers]


async def hindsight(
    positions: Mapping[int, Position], played: Sequence[str], strength: Strength, run: Run
) -> dict[int, Opinion]:
    """The last first, and with no sequels."""
    last = len(played)
    opinions = {last: await run(partial(analysis.opinion, last, positions[last], strength, {}))}
    for number in range(last - 1, min(positions) - 1, -1):
        position, later = positions[number], _ahead_of(number, positions, opinions)
        job = partial(analysis.in_hindsight, number, position, played[number], strength, later)
        opinions[number] = await run(job)
    return opinions


def _ahead_of(
    number: int, positions: Mapping[int, Position], opinions: Mapping[int, Opinion]
) -> analysis.Reviewed:
    """The nearest comes last, so that its opinion stands if a position recurs."""
    ahead = range(number + POSITIONS_AHEAD, number, -1)
    return {positions[each]: opinions[each] for each in ahead if each in opinions}
