"""The computer's jobs. Each runs in a worker process."""

from collections.abc import Mapping, Sequence

from provoco.features.review.rules.opinions import Opinion
from provoco_engine import Position, Side
from provoco_engine.search.alphabeta import sooner
from provoco_engine.search.player import Strength, think
from provoco_engine.search.scores import WIN
from provoco_engine.values import Recap

MOST_ADVISED = 3
# A move that seems to cost this much of the chances gets a search so many times as long.
SUSPECT, SECOND_LOOK = 0.1, 4
LAST_LOOK = 10  # for a move that seems to have been the last chance

Reviewed = Mapping[Position, Opinion]
"""Positions of the game that have their opinions already."""


def advice(position: Position, strength: Strength) -> list[Opinion]:
    """The best few moves, the best first. Each begins with a different step."""
    found: list[Opinion] = []
    for _ in position.legal_steps()[:MOST_ADVISED]:
        taken = [each.best.partition(",")[0] for each in found]
        thought = think(position, strength.times(1 / MOST_ADVISED), seed=0, but=taken)
        found.append(Opinion(0, _for_white(thought.score, position), thought.move))
    return sorted(found, key=lambda each: -each.score_for(position.turn))


def opinion(number: int, position: Position, strength: Strength, later: Reviewed) -> Opinion:
    if outcome := position.outcome:
        return Opinion(number, {Side.WHITE: WIN, Side.BLACK: -WIN, None: 0}[outcome.winner], "")
    known = {each: its.score_for(each.turn) for each, its in later.items()}
    thought = think(position, strength, seed=number, known=known)
    return Opinion(number, _for_white(thought.score, position), thought.move)


def in_hindsight(
    number: int, position: Position, played: str, strength: Strength, later: Reviewed
) -> Opinion:
    """`later` has the position that `played` led to, whose score is that move's.

    So the score changes from one position to the next only by a move that had a better.
    """
    side, steps = position.turn, played.count(",") + 1
    as_played = Opinion(number, sooner(later[position.play(played)].score, -steps), played)
    found = opinion(number, position, strength, later)
    if as_played.is_forced_win(side.other) and not found.is_forced_win(side.other):
        found = opinion(number, position, strength.times(LAST_LOOK), later)
    elif found.best != played and found.chances(side) - as_played.chances(side) >= SUSPECT:
        found = opinion(number, position, strength.times(SECOND_LOOK), later)
    is_better = found.best != played and found.score_for(side) > as_played.score_for(side)
    return found if is_better else as_played


def how_won(last: Position, winner: Side, positions: Sequence[str]) -> Recap:
    states = [last.with_text(each).state for each in positions]
    return last.variant.wording.how_won(states, winner)


def _for_white(score: int, position: Position) -> int:
    return score if position.turn is Side.WHITE else -score
