"""Its buttons and menus. One on a public post or in a DM keeps its id for good."""

from provoco.match.screens.controls import of_match
from provoco_engine.text import Text

REVIEW = of_match("review", Text("Review")).taking("move number, or 0 for the graph", int)
HOW_IT_ENDED = of_match("how-it-ended", Text("How it ended"))
