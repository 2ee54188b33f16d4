"""A tournament's buttons and menus. One on a public post or in a DM keeps its id for good."""

from discord import ButtonStyle

from provoco.chat.screens.controls import BLUE, GREEN, GREY, RED, Action, control
from provoco_engine.text import Text, Words


def _of_tournament(name: str, label: Words, style: ButtonStyle = GREY) -> Action[int]:
    return control(name, label, style).taking("tournament", int)


POST_TOURNAMENT = control("post-tournament", Text("Yes, post it"), GREEN).taking("draft", str)
JOIN = _of_tournament("join", Text("Join"), GREEN)
DOUBLE = _of_tournament("double", Text("Play everyone twice"), BLUE)
LEAVE = _of_tournament("leave", Text("Leave")).taking("1 once confirmed", int)
START = _of_tournament("start", Text("Start"), BLUE)
START_NOW = _of_tournament("start-now", Text("Yes, start"), BLUE)
CALL_OFF = _of_tournament("call-off", Text("Call off")).taking("1 once confirmed", int)
DOWNLOAD_TOURNAMENT = _of_tournament("download-tournament", Text("Download"))
SHOW_TOURNAMENT = _of_tournament("show-tournament", Text("Back"))
PAST_TOURNAMENTS = control("past-tournaments", Text("Finished tournaments")).taking("page", int)
ENTRANTS = _of_tournament("entrants", Text("Remove a player"))
PICK_ENTRANT = _of_tournament("pick-entrant", Text("Whom to remove"))  # The value is a player's id.
REMOVE_ENTRANT = _of_tournament("remove-entrant", Text("Remove"), RED).taking("player", int)
READMIT_ENTRANT = _of_tournament(
    "readmit-entrant", Text("Let someone back")
)  # Its value is a user id.
TOURNAMENT = control("tournament", Text("Open a tournament"))  # The select's value is its id.
