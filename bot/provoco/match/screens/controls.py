"""Every button and select.

Games outlive releases, so a control on a public post or in a DM keeps its name and its arguments.
One on a private panel may change, and the old panel then says that it is out of date.

A `tag` or a `select` only keeps the ids within one message apart.
"""

from discord import ButtonStyle

from provoco.chat.screens.controls import BLUE, GREEN, GREY, RED, Action, control
from provoco.match.screens.entry_ids import EntryId
from provoco_engine.text import Text, Words


def of_match(name: str, label: Words = "", style: ButtonStyle = GREY) -> Action[int]:
    return control(name, label, style).taking("match", int)


def of_panel(name: str, label: Words = "", style: ButtonStyle = GREY) -> Action[EntryId]:
    return control(name, label, style).taking("entry", EntryId.read)


ACCEPT = of_match("accept", Text("Accept"), GREEN)
DECLINE = of_match("decline", Text("Decline"))
WITHDRAW = of_match("withdraw", Text("Withdraw"))
REMATCH = of_match("rematch", Text("Rematch"), BLUE)
HANDICAP_REMATCH = of_match("handicap-rematch", Text("Rematch with a handicap"))
FOLLOW = of_match("follow", Text("Follow"))
POST_ANYWAY = (
    of_match("post-anyway", Text("Post mine anyway"))  # It has the same opening and handicap.
    .taking("clock", str)
    .taking("colour", str)
    .taking("1 if rated", int)
    .taking("1 with commentary", int)
    .taking("1 if to that match's challenger", int)
)

MOVE = of_match("move", Text("Move"), BLUE)
CHOOSE = (  # a move's first choice, on a public board
    of_match("choose")
    .taking("serial", int)
    .taking("moves played", int)
    .taking("choice, or select", str)
)
MORE = of_match("more", Text("More"))
RESIGN = of_match("resign", Text("Resign"))
RESIGN_NOW = of_match("resign-now", Text("Resign"), RED).taking("serial", int)
DRAW = of_match("draw", Text("Draw"))
DRAW_NOW = of_match("draw-now", style=GREEN).taking("1 if it ends the game", int)
TAKEBACK = of_match("takeback", Text("Take back"))
GIVE_TIME = of_match("give-time", Text("Give time"))
CONTINUE = of_match("continue", Text("Continue here"), GREEN)
NEXT_GAME = control("next-game", Text("Next game"), BLUE).taking("match to pass over, or 0", int)
LATER = of_match(NEXT_GAME.name, Text("Later"))
NOTES = of_match("notes", Text("Notes"))
SAVE_NOTES = of_match("save-notes")  # a form
PLAN = of_match("plan", Text("Plan replies"))
PLANS = of_match("plans", Text("My plans"))
DELETE_PLAN = of_match("delete-plan", Text("Delete a plan"))
AGREE = of_match("agree", Text("Accept"), GREEN).taking("offer", int)
REFUSE = of_match("refuse", Text("Decline")).taking("offer", int)

LOOK = of_match("look", Text("Look"))
RESUME = of_match("resume", Text("Back to the game"), BLUE)
VIEW = of_match("view", Text("Look")).taking("move number", int).taking("tag", str)
SHARED = control("shared", Text("Look")).taking("share", int)
NEXT_LEVEL = of_match("next-level", style=GREEN)
HINT = of_match("hint", Text("Hint"))
PLAY_AGAIN = of_match("play-again", Text("Play again"), BLUE)
PLAY_FROM = of_match("play-from", Text("Play the computer from here")).taking("move number", int)
CHALLENGE_FROM = (
    of_match("challenge-from", Text("Challenge from here"))
    .taking("move number", int)
    .taking("tag", str)
)
CHALLENGE_AGAINST = (  # As a select, its value is a user id.
    of_match("challenge-against").taking("move number", int).taking("choices", str)
)
POST_CHALLENGE = (
    of_match("post-challenge", Text("Post challenge"), GREEN)
    .taking("move number", int)
    .taking("choices", str)
)
MOVE_LIST = of_match("moves", Text("Moves")).taking("page", int)

STEP = of_panel("step").taking("choice, or select", str)
BACK = of_panel("back", Text("Back"))
CONFIRM = of_panel("confirm", Text("Confirm"), GREEN)
CONFIRM_AND_NEXT = of_panel("confirm-next", style=GREEN)
WHY = of_panel("why", Text("Why not…?")).taking("point, or select", str)
TRY = of_panel("try", Text("Try a move"), BLUE)
SHARE = of_panel("share", Text("Share"))
SAVE_PLAN = of_panel("save-plan", Text("Save plan"), GREEN)
PLAY_AND_PLAN = of_panel("play-and-plan", style=GREEN)

OPEN = control("open", Text("Open a game"))  # The select's value is a match's id.
WATCH_PAGE = control("watch").taking("page", int)
VACATION = control("vacation").taking("1 to start it, 0 to end it", int)
PRACTICE = control("practice", Text("Play the computer")).taking("game", str)
OPEN_CHALLENGE = control("open-challenge", Text("Challenge anyone here")).taking("game", str)
GAMES_PAGE = control("games").taking("player", int).taking("page", int)
