"""The computer's jobs. Each runs in a worker process."""

from dataclasses import replace

from provoco.core.reviews import Opinion
from provoco_engine import Position, Side
from provoco_engine.search.alphabeta import WIN
from provoco_engine.search.player import Strength, think

LINE_LENGTH = 4  # moves
LONGEST_FORCED_LINE = 11


def choose(position: Position, strength: Strength, earlier: list[str]) -> str:
    return think(position, strength, seen=set(map(position.with_text, earlier))).move


def opinion(number: int, position: Position, strength: Strength) -> Opinion:
    if outcome := position.outcome:
        return Opinion(number, {Side.WHITE: WIN, Side.BLACK: -WIN, None: 0}[outcome.winner], "")
    thought = think(position, strength, seed=number)
    score = thought.confirmed_score()
    return Opinion(number, score if position.turn is Side.WHITE else -score, thought.move)


def follow_up(first: Opinion, position: Position, strength: Strength) -> Opinion:
    """The opinion with its sequel: a few moves, or a forced win played out."""
    length = LONGEST_FORCED_LINE if first.is_forced_win(position.turn) else LINE_LENGTH
    line = [first]
    while line[-1].best and len(line) < length:
        position = position.play(line[-1].best)
        line.append(opinion(line[-1].number + 1, position, strength))
    sequel = " ".join(each.best for each in line[1:] if each.best)
    return replace(first, sequel=sequel, score_after_best=line[1].score)
