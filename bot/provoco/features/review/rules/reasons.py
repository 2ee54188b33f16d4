"""Why a turning point was one: the first fact that tells its two lines apart."""

from collections.abc import Mapping, Sequence
from itertools import accumulate, chain
from typing import NamedTuple

from provoco.features.review.rules.opinions import MOST_TURNING_POINTS, TurningPoint
from provoco_engine import Position, Side
from provoco_engine.facts import Kind, facts_of
from provoco_engine.values import Fact, Weight

LEAST_WEIGHT = {0.4: Weight.MAJOR, 0.2: Weight.NOTABLE, 0: Weight.MINOR}
"""Of a reason, by the share of the chances that was lost."""


class Reason(NamedTuple):
    line: Sequence[str]
    """As far as the move that shows it."""
    is_better_line: bool
    fact: Fact | None = None
    """None if the line ends in a win."""


def reason_for(point: TurningPoint, start: Position) -> Reason | None:
    """None if nothing that is as large as the fall can be shown."""
    side, played, better = point.side, point.played_line, point.before.line
    if point.after.is_forced_win(side.other) and _winner(start, played) is side.other:
        return Reason(played, False)
    if point.before.is_forced_win(side) and _winner(start, better) is side:
        return Reason(better, True)
    least = next(weight for swing, weight in LEAST_WEIGHT.items() if point.swing >= swing)
    lines = {False: _facts_along(start, played), True: _facts_along(start, better)}
    gap, found = 0, []
    for count, pair in enumerate(zip(*lines.values(), strict=False), 1):
        for is_better, facts in enumerate(pair):
            other = {fact.words for each in lines[not is_better][:count] for fact in each}
            for fact in facts:
                tells = (fact.favours is side) == is_better
                gap += fact.weight if tells else -fact.weight
                if tells and fact.weight >= least and fact.words not in other:
                    found.append(Reason((played, better)[is_better][:count], bool(is_better), fact))
        if found and gap > 0:  # Or else the other line has as much to show.
            return max(found, key=lambda each: each.fact.weight if each.fact else 0)
    return None


def teaching(points: Sequence[TurningPoint], before: Mapping[int, Position]) -> list[TurningPoint]:
    """Each side's few to explain, in the order played. Those that have a reason are preferred."""
    ranked = sorted(
        points, key=lambda each: (not reason_for(each, before[each.before.number]), -each.swing)
    )
    chosen = ([each for each in ranked if each.side is side][:MOST_TURNING_POINTS] for side in Side)
    return sorted(chain(*chosen), key=lambda each: each.number)


def along(start: Position, line: Sequence[str]) -> list[Position]:
    """The position before each move, and then the last."""
    return list(accumulate(line, Position.play, initial=start))


def _winner(start: Position, line: Sequence[str]) -> Side | None:
    outcome = along(start, line)[-1].outcome
    return outcome.winner if outcome else None


def _facts_along(start: Position, line: Sequence[str]) -> list[list[Fact]]:
    """Stopping a threat is forced, and gains nothing."""
    return [
        [fact for fact in facts_of(before, move) if fact.kind is not Kind.STOP]
        for before, move in zip(along(start, line), line, strict=False)
    ]
