"""Unmergo. Begin with `rules`."""

from provoco_engine.game import Game, Option
from provoco_engine.games.unmergo.evaluation import UnmergoEvaluation
from provoco_engine.games.unmergo.rules import UnmergoRules
from provoco_engine.games.unmergo.words import UnmergoWording
from provoco_engine.text import Text


class Unmergo(Game):
    name = "unmergo"
    goal = Text(
        "Have more separate groups than your opponent when neither of you can place a piece."
    )
    options = (
        Option(
            "size",
            Text("size"),
            Text("points along each side"),
            {size: str(size) for size in range(3, 8)},
            default=5,
        ),
        Option(
            "relocation",
            Text("relocation"),
            Text("whether you must relocate a piece after placing"),
            {"optional": Text("optional"), "mandatory": Text("mandatory")},
            default="optional",
        ),
    )
    whites_lead = -66
    rules = UnmergoRules
    wording = UnmergoWording
    evaluation = UnmergoEvaluation
