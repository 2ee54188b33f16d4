"""The crowd's buttons. One on a public post or in a DM keeps its id for good."""

from provoco.chat.screens.controls import BLUE, GREEN, control
from provoco.match.screens.controls import of_match
from provoco_engine.text import Text

START_CROWD = control("start-crowd", style=BLUE).taking("game", str).taking("hours", int)
VOTE = of_match("vote", Text("Vote"), BLUE)
VOTE_FOR = of_match("vote-for", style=GREEN).taking("serial", int).taking("move", str)
PING_ME = of_match("ping-me", Text("Follow")).taking("1 to follow, 0 to stop", int)
CLOSE_CROWD = of_match("close-crowd", Text("Close the game")).taking("1 once confirmed", int)
