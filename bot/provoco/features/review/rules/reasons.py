"""Why a move was a mistake. A reason is true of it, false of the better move, and shows at once."""

from typing import NamedTuple

from provoco.features.review.rules.story import Moment
from provoco_engine import Position
from provoco_engine.facts import Kind, facts_of, kinds_of
from provoco_engine.moves import whole_moves
from provoco_engine.search.solver import win_in_one
from provoco_engine.values import Fact, Weight


class Reason(NamedTuple):
    fact: Fact
    reply: str | None = None
    """The opponent's, if the fact is of that and not of the move itself."""


def win_allowed(moment: Moment, start: Position) -> str | None:
    """The reply that wins at once, if the better move leaves none."""
    return None if win_in_one(start.play(moment.better)) else win_in_one(start.play(moment.played))


def reason_for(moment: Moment, start: Position) -> Reason | None:
    """It tries every reply to the better move, so call it in a worker."""
    for fact in _against(moment, start, moment.played, Weight.NOTABLE):
        if (fact.kind, fact.favours) not in kinds_of(start, [moment.better]):
            return Reason(fact)
    reply, other = moment.after.best, start.play(moment.better)
    if reply and (facts := _against(moment, start.play(moment.played), reply, Weight.MAJOR)):
        anyway = kinds_of(other, (each.text for each in whole_moves(other)))
        for fact in facts:
            if (fact.kind, fact.favours) not in anyway:
                return Reason(fact, reply)
    return None


def _against(moment: Moment, position: Position, move: str, least: Weight) -> list[Fact]:
    """Stopping a threat is forced, and gains nothing."""
    return [
        fact
        for fact in facts_of(position, move)
        if fact.favours is not moment.side and fact.weight >= least and fact.kind is not Kind.STOP
    ]
