"""What a move did. Threats are the same in every game, and each game's `Wording` adds the rest."""

from collections.abc import Iterable
from enum import StrEnum
from functools import lru_cache

from provoco_engine.moves import after_passes, must_pass
from provoco_engine.notation import read_steps
from provoco_engine.position import Position
from provoco_engine.search.solver import win_in_one, wins_in_one, with_turn_skipped
from provoco_engine.text import Text
from provoco_engine.values import PASS, Fact, Mark, Shape, Side, Weight
from provoco_engine.words import one_of


class Kind(StrEnum):
    THREAT = "threat"
    STOP = "stop"


@lru_cache(maxsize=1024)
def facts_of(before: Position, move: str) -> tuple[Fact, ...]:
    """For either side, the weightiest first."""
    if move == PASS:
        return ()
    steps, after = before.follow(move)
    own = before.variant.wording.facts(before.state, after.state, steps)
    found = filter(None, (threat(after), _stop(before, after), *own))
    return tuple(sorted(found, key=lambda fact: -fact.weight))


def kinds_of(before: Position, moves: Iterable[str]) -> set[tuple[StrEnum, Side]]:
    """What any of these moves does, and for whom. Such a fact sets no other move apart."""
    return {(fact.kind, fact.favours) for move in moves for fact in facts_of(before, move)}


def commentary(before: Position, move: str) -> Fact | None:
    """What may be said in front of both players, unless the move was a quiet one or the last.

    That is only what it did for its own side, so it never says that the other can win.
    """
    if after_passes(before.play(move)).outcome:
        return None
    own = (each for each in facts_of(before, move) if each.favours is before.turn)
    return next((each for each in own if each.weight > Weight.MINOR), None)


@lru_cache(maxsize=1024)
def threat(position: Position) -> Fact | None:
    """Of the side that is waiting. If its opponent must pass, that is a win and no threat."""
    if must_pass(position) or not position.legal_steps():
        return None
    steps = [read_steps(move)[0] for move in wins_in_one(with_turn_skipped(position))]
    if not steps:
        return None
    side, points = position.turn.other, sorted({step.points[-1] for step in steps})
    words = Text("{side} threatens to win at {points}.", side=side.noun, points=one_of(points))
    marks = tuple(Mark(Shape.THREAT, step.points) for step in steps)
    return Fact(Kind.THREAT, side, Weight.THREAT, words, marks)


def _stop(before: Position, after: Position) -> Fact | None:
    if not (after_passes(after).legal_steps() and (faced := threat(before))) or win_in_one(after):
        return None
    words = Text("That stops {side}'s threat.", side=faced.favours.noun)
    points = tuple(mark.points[-1] for mark in faced.marks)
    return Fact(Kind.STOP, before.turn, Weight.MAJOR, words, (Mark(Shape.NAMED, points),))
