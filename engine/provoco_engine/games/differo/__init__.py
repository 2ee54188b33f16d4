"""Differo. Begin with `rules`."""

from provoco_engine.game import Game, Handicap
from provoco_engine.games.differo.evaluation import DifferoEvaluation
from provoco_engine.games.differo.rules import DifferoRules
from provoco_engine.games.differo.words import DifferoWording
from provoco_engine.text import Text
from provoco_engine.words import all_of


def _without(*points: str, worth: int) -> Handicap:
    words = Text("Black starts without {points}.", points=all_of(points))
    return Handicap(words, dict.fromkeys(points, 0), worth)


class Differo(Game):
    name = "differo"
    goal = Text("Be the first to get a piece to the far row.")
    whites_lead = 57
    handicaps = (
        _without("c6", worth=110),
        _without("c6", "h6", worth=232),
        _without("d6", "e6", worth=385),
        _without("d6", "e6", "f6", worth=567),
        _without("d6", "e6", "f6", "g6", worth=722),
    )
    rules = DifferoRules
    wording = DifferoWording
    evaluation = DifferoEvaluation
