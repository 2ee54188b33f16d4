"""The buttons of /admin. One on a public post or in a DM keeps its id for good."""

from provoco.chat.screens.controls import BLUE, RED, control
from provoco.match.screens.controls import of_match
from provoco_engine.text import Text

RULING = of_match("ruling", style=RED).taking("end or annul", str)
TEST_A_TAP = control("test-a-tap", Text("Try a tap"), BLUE)
