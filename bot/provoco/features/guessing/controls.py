"""Every button and select.

Games outlive releases, so a control on a public post or in a DM keeps its name and its arguments.
One on a private panel may change, and the old panel then says that it is out of date.

A `tag` or a `select` only keeps the ids within one message apart.
"""

from provoco.match.screens.controls import of_match
from provoco_engine.text import Text

GUESS = of_match("guess", Text("Guess the move"))
