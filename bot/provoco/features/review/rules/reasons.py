"""Why a move was a mistake. A reason tells it apart from the better move, and shows at once."""

from typing import NamedTuple

from provoco.features.review.rules.story import Moment
from provoco_engine import Position, Side
from provoco_engine.facts import Kind, facts_of, kinds_of, threat
from provoco_engine.moves import marks_of, whole_moves
from provoco_engine.search.solver import win_in_one
from provoco_engine.values import PASS, Fact, Weight


class Reason(NamedTuple):
    fact: Fact
    line: tuple[str, ...]
    """The move played, that and its reply, or the better move. The fact is of the last."""


def win_allowed(moment: Moment, start: Position) -> str | None:
    """The reply that wins at once, if the better move leaves none."""
    return None if win_in_one(start.play(moment.better)) else win_in_one(start.play(moment.played))


def ignored_threat(moment: Moment, start: Position) -> Fact | None:
    """The threat that was there before the move, if that is how the opponent could then win."""
    win, faced = win_allowed(moment, start), threat(start)
    if win and faced and marks_of(win)[0].points in (mark.points for mark in faced.marks):
        return faced
    return None


def reason_for(moment: Moment, start: Position) -> Reason | None:
    """It tries every reply to the better move, so call it in a worker."""
    side, played, better = moment.side, moment.played, moment.better
    for move, other, favours in (played, better, side.other), (better, played, side):
        for fact in _gains(favours, start, move, Weight.NOTABLE):
            if (fact.kind, favours) not in kinds_of(start, [other]):
                return Reason(fact, (move,))
    reply, instead = moment.after.best, start.play(better)
    if reply and (facts := _gains(side.other, start.play(played), reply, Weight.MAJOR)):
        anyway = kinds_of(instead, (each.text for each in whole_moves(instead)))
        for fact in facts:
            if (fact.kind, fact.favours) not in anyway:
                return Reason(fact, (played, reply))
    return None


def answer_to(moment: Moment, reason: Reason | None) -> str | None:
    """The reply to name. A reason about the move played would seem to be about the reply."""
    if reason and reason.line[0] == moment.played:
        return next(iter(reason.line[1:]), None)
    return moment.after.best if moment.loses_by_force and moment.after.best != PASS else None


def _gains(side: Side, position: Position, move: str, least: Weight) -> list[Fact]:
    """Stopping a threat is forced, and gains nothing."""
    return [
        fact
        for fact in facts_of(position, move)
        if fact.favours is side and fact.weight >= least and fact.kind is not Kind.STOP
    ]
