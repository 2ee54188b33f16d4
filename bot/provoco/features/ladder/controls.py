"""The ladder's buttons and menus. One on a public post or in a DM keeps its id for good."""

from discord import ButtonStyle

from provoco.chat.screens.controls import GREEN, GREY, RED, Action, control
from provoco_engine.text import Text, Words


def _of_ladder(name: str, label: Words, style: ButtonStyle = GREY) -> Action[int]:
    return control(name, label, style).taking("ladder", int)


START_LADDER = control("start-ladder", style=GREEN).taking("game", str)
JOIN_LADDER = _of_ladder("join-ladder", Text("Join"), GREEN)
LEAVE_LADDER = _of_ladder("leave-ladder", Text("Leave"))
GAMES_AT_ONCE = _of_ladder("games-at-once", Text("Games at once"))
# The value is a user id.
REMOVE_MEMBER = _of_ladder("remove-member", Text("Remove a member, or let one back"))
REMOVE_MEMBER_NOW = _of_ladder("remove-member-now", Text("Yes, remove"), RED).taking("user", int)
READMIT_MEMBER = _of_ladder("readmit-member", Text("Let them back"), GREEN).taking("user", int)
CLOSE_LADDER = _of_ladder("close-ladder", Text("Close ladder")).taking("1 once confirmed", int)
