"""Impedio. Begin with `rules`."""

from provoco_engine.game import Game
from provoco_engine.games.impedio.evaluation import ImpedioEvaluation
from provoco_engine.games.impedio.rules import ImpedioRules
from provoco_engine.games.impedio.words import ImpedioWording
from provoco_engine.text import Text


class Impedio(Game):
    name = "impedio"
    goal = Text("Join two opposite sides, or three sides that don't meet, with one group.")
    whites_lead = 69
    rules = ImpedioRules
    wording = ImpedioWording
    evaluation = ImpedioEvaluation
