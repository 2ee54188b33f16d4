"""Differo. Begin with `rules`."""

from provoco_engine.game import Game
from provoco_engine.games.differo.evaluation import DifferoEvaluation
from provoco_engine.games.differo.rules import DifferoRules
from provoco_engine.games.differo.words import DifferoWording
from provoco_engine.text import Text


class Differo(Game):
    name = "differo"
    goal = Text("Be the first to get a piece to the far row.")
    whites_lead = 57
    rules = DifferoRules
    wording = DifferoWording
    evaluation = DifferoEvaluation
