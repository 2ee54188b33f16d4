"""Unmergo. Begin with `rules`."""

from provoco_engine.game import Game, Handicap, Option
from provoco_engine.games.unmergo.evaluation import UnmergoEvaluation
from provoco_engine.games.unmergo.rules import UnmergoRules
from provoco_engine.games.unmergo.words import UnmergoWording
from provoco_engine.text import Text


def _group(points: str, worth: int) -> Handicap:
    group = dict.fromkeys(points.split(), 1)
    words = Text(
        "Black starts with a group of {count}, which uses up Black's own room.", count=len(group)
    )
    return Handicap(words, group, worth)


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
    handicaps = (
        _group("d5 e5", worth=93),
        _group("c5 d5 e5 f5 g5", worth=251),
        _group("e5 f5 g5 e6 e7 d4 c3", worth=427),
        _group("e5 f5 g5 h5 e6 e7 e8 d4 c3 b2", worth=557),
        _group("c5 d6 e7 f7 g7 g6 g5 f4 e3 d3 c3 c4", worth=795),
    )
    rules = UnmergoRules
    wording = UnmergoWording
    evaluation = UnmergoEvaluation
