"""Impedio. Begin with `rules`."""

from provoco_engine.game import Game, Handicap
from provoco_engine.games.impedio.evaluation import ImpedioEvaluation
from provoco_engine.games.impedio.rules import OPENING, ImpedioRules
from provoco_engine.games.impedio.words import ImpedioWording
from provoco_engine.text import Plural, Text
from provoco_engine.values import Side


def _fewer(count: int, worth: int) -> Handicap:
    """The pieces are taken from Black's piles in turn."""
    piles = OPENING[Side.BLACK].split()
    taken = (piles * count)[:count]
    words = Plural(
        "Black starts with {count} piece fewer.",
        "Black starts with {count} pieces fewer.",
        count=count,
    )
    return Handicap(words, {point: 5 - taken.count(point) for point in piles}, worth)


class Impedio(Game):
    name = "impedio"
    goal = Text("Join two opposite sides, or three sides that don't meet, with one group.")
    whites_lead = 69
    handicaps = (
        _fewer(4, worth=157),
        _fewer(6, worth=352),
        _fewer(8, worth=562),
        _fewer(9, worth=665),
        _fewer(10, worth=837),
    )
    rules = ImpedioRules
    wording = ImpedioWording
    evaluation = ImpedioEvaluation
