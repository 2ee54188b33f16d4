"""Every button and select.

Games outlive releases, so a control on a public post or in a DM keeps its name and its arguments.
One on a private panel may change, and the old panel then says that it is out of date.

A `tag` or a `select` only keeps the ids within one message apart.
"""

from discord import ButtonStyle

from provoco.ui.messages.actions import Action
from provoco.ui.messages.entry_ids import EntryId
from provoco_engine.text import Text, Words

GREY, BLUE = ButtonStyle.secondary, ButtonStyle.primary
GREEN, RED = ButtonStyle.success, ButtonStyle.danger


def _plain(name: str, label: Words = "", style: ButtonStyle = GREY) -> Action[()]:
    return Action(name, label, style)


def _of_match(name: str, label: Words = "", style: ButtonStyle = GREY) -> Action[int]:
    return _plain(name, label, style).taking("match", int)


def _of_panel(name: str, label: Words = "", style: ButtonStyle = GREY) -> Action[EntryId]:
    return _plain(name, label, style).taking("entry", EntryId.read)


def _of_tournament(name: str, label: Words, style: ButtonStyle = GREY) -> Action[int]:
    return _plain(name, label, style).taking("tournament", int)


def _of_ladder(name: str, label: Words, style: ButtonStyle = GREY) -> Action[int]:
    return _plain(name, label, style).taking("ladder", int)


def _of_attempt(name: str, label: Words, style: ButtonStyle = GREY) -> Action[int]:
    return _plain(name, label, style).taking("attempt", int)


def _of_search(name: str, label: Words = "") -> Action[int, int, str]:
    return _plain(name, label).taking("player", int).taking("opponent", int).taking("game", str)


ACCEPT = _of_match("accept", Text("Accept"), GREEN)
DECLINE = _of_match("decline", Text("Decline"))
WITHDRAW = _of_match("withdraw", Text("Withdraw"))
REMATCH = _of_match("rematch", Text("Rematch"), BLUE)
FOLLOW = _of_match("follow", Text("Follow"))
POST_ANYWAY = (
    _of_match("post-anyway", Text("Post mine anyway"))  # The match has the same opening.
    .taking("clock", str)
    .taking("colour", str)
    .taking("1 if rated", int)
    .taking("1 with commentary", int)
    .taking("1 if to that match's challenger", int)
)
CHALLENGE_PINGS = _plain("challenge-pings").taking("1 to have them, 0 to stop them", int)
GUESS = _of_match("guess", Text("Guess the move"))

MOVE = _of_match("move", Text("Move"), BLUE)
MORE = _of_match("more", Text("More"))
RESIGN = _of_match("resign", Text("Resign"))
RESIGN_NOW = _of_match("resign-now", Text("Resign"), RED).taking("serial", int)
DRAW = _of_match("draw", Text("Draw"))
CLAIM_DRAW = _of_match("claim-draw", Text("Claim draw"))
TAKEBACK = _of_match("takeback", Text("Take back"))
GIVE_TIME = _of_match("give-time", Text("Give time"))
CONTINUE = _of_match("continue", Text("Continue here"), GREEN)
NEXT_GAME = _plain("next-game", Text("Next game"), BLUE).taking("match to pass over, or 0", int)
LATER = _of_match(NEXT_GAME.name, Text("Later"))
NOTES = _of_match("notes", Text("Notes"))
SAVE_NOTES = _of_match("save-notes")  # a form
PLAN = _of_match("plan", Text("Plan replies"))
PLANS = _of_match("plans", Text("My plans"))
DELETE_PLAN = _of_match("delete-plan", Text("Delete a plan"))
AGREE = _of_match("agree", Text("Accept"), GREEN).taking("offer", int)
REFUSE = _of_match("refuse", Text("Decline")).taking("offer", int)

LOOK = _of_match("look", Text("Look"))
RESUME = _of_match("resume", Text("Back to the game"), BLUE)
VIEW = _of_match("view", Text("Look")).taking("move number", int).taking("tag", str)
SHARED = _plain("shared", Text("Look")).taking("share", int)
REVIEW = _of_match("review", Text("Review")).taking("move number, or 0 for the graph", int)
REVIEW_LINE = (
    _of_match("review-line")
    .taking("move number", int)
    .taking("which line", str)
    .taking("step", int)
)
EXPORT = _of_match("export", Text("Export"))
NEXT_LEVEL = _of_match("next-level", style=GREEN)
HINT = _of_match("hint", Text("Hint"))
PLAY_AGAIN = _of_match("play-again", Text("Play again"), BLUE)
PLAY_FROM = _of_match("play-from", Text("Play the computer from here")).taking("move number", int)
CHALLENGE_FROM = (
    _of_match("challenge-from", Text("Challenge from here"))
    .taking("move number", int)
    .taking("tag", str)
)
CHALLENGE_AGAINST = (  # As a select, its value is a user id.
    _of_match("challenge-against").taking("move number", int).taking("choices", str)
)
POST_CHALLENGE = (
    _of_match("post-challenge", Text("Post challenge"), GREEN)
    .taking("move number", int)
    .taking("choices", str)
)
IMPORTS = _plain("imports", Text("My imports"))
DELETE_IMPORT = _plain("delete-import", Text("Delete a game"))  # The select's value is its id.
DELETE_IMPORT_NOW = _of_match("delete-import-now", Text("Delete it"), RED)
MOVE_LIST = _of_match("moves", Text("Moves")).taking("page", int)
RULING = _of_match("ruling", style=RED).taking("end or annul", str)

STEP = _of_panel("step").taking("choice, or select", str)
BACK = _of_panel("back", Text("Back"))
CONFIRM = _of_panel("confirm", Text("Confirm"), GREEN)
CONFIRM_AND_NEXT = _of_panel("confirm-next", style=GREEN)
WHY = _of_panel("why", Text("Why not…?")).taking("point, or select", str)
TRY = _of_panel("try", Text("Try a move"), BLUE)
ADVICE = _of_panel("advice", Text("Ask the computer"))
SHARE = _of_panel("share", Text("Share"))
SAVE_PLAN = _of_panel("save-plan", Text("Save plan"), GREEN)
PLAY_AND_PLAN = _of_panel("play-and-plan", style=GREEN)

PUZZLE = _plain("puzzle", Text("Solve a puzzle")).taking("game, or empty for any", str)
DAILY_PUZZLE = _plain("daily-puzzle", Text("Solve it"), BLUE).taking("post", int)
RESUME_PUZZLE = _of_attempt("resume-puzzle", Text("Back to the puzzle"), BLUE)
SKIP_PUZZLE = _of_attempt("skip-puzzle", Text("Skip puzzle"))
GIVE_UP = _of_attempt("give-up", Text("Show the solution"), RED)
PUZZLE_HINT = _of_panel("puzzle-hint", Text("Hint"))
PUZZLE_SOLUTION = _of_attempt("puzzle-solution", Text("Solution")).taking("moves shown", int)

POST_TOURNAMENT = _plain("post-tournament", Text("Yes, post it"), GREEN).taking("draft", str)
JOIN = _of_tournament("join", Text("Join"), GREEN)
DOUBLE = _of_tournament("double", Text("Play everyone twice"), BLUE)
LEAVE = _of_tournament("leave", Text("Leave")).taking("1 once confirmed", int)
START = _of_tournament("start", Text("Start"), BLUE)
CALL_OFF = _of_tournament("call-off", Text("Call off")).taking("1 once confirmed", int)
DOWNLOAD_TOURNAMENT = _of_tournament("download-tournament", Text("Download"))
SHOW_TOURNAMENT = _of_tournament("show-tournament", Text("Back"))
PAST_TOURNAMENTS = _plain("past-tournaments", Text("Finished tournaments")).taking("page", int)
ENTRANTS = _of_tournament("entrants", Text("Remove a player"))
PICK_ENTRANT = _of_tournament("pick-entrant", Text("Whom to remove"))  # The value is a player's id.
REMOVE_ENTRANT = _of_tournament("remove-entrant", Text("Remove"), RED).taking("player", int)
READMIT_ENTRANT = _of_tournament(
    "readmit-entrant", Text("Let someone back")
)  # Its value is a user id.

LADDER = _plain("ladder", Text("Ladder")).taking("game, or empty for any", str)
START_LADDER = _plain("start-ladder", style=GREEN).taking("game", str)
JOIN_LADDER = _of_ladder("join-ladder", Text("Join"), GREEN)
LEAVE_LADDER = _of_ladder("leave-ladder", Text("Leave"))
GAMES_AT_ONCE = _of_ladder("games-at-once", Text("Games at once"))
# The value is a user id.
REMOVE_MEMBER = _of_ladder("remove-member", Text("Remove a member, or let one back"))
READMIT_MEMBER = _of_ladder("readmit-member", Text("Let them back"), GREEN).taking("user", int)
CLOSE_LADDER = _of_ladder("close-ladder", Text("Close ladder")).taking("1 once confirmed", int)
COMPETITION_GAMES = (
    _plain("competition-games", Text("Games"))
    .taking("its topic", str)
    .taking("its id", int)
    .taking("page", int)
)

CROWD = _plain("crowd", Text("Crowd's game"))
START_CROWD = _plain("start-crowd", style=BLUE).taking("game", str).taking("hours", int)
VOTE = _of_match("vote", Text("Vote"), BLUE)
VOTE_FOR = _of_match("vote-for", style=GREEN).taking("serial", int).taking("move", str)
PING_ME = _of_match("ping-me", Text("Follow")).taking("1 to follow, 0 to stop", int)
CLOSE_CROWD = _of_match("close-crowd", Text("Close the game")).taking("1 once confirmed", int)

HISTORY = _of_search("history").taking("page", int)
DOWNLOAD = _of_search("download", Text("Download"))

OPEN = _plain("open", Text("Open a game"))  # The select's value is a match's id.
TOURNAMENT = _plain("tournament", Text("Open a tournament"))  # The select's value is its id.
WATCH_PAGE = _plain("watch").taking("page", int)
VACATION = _plain("vacation").taking("1 to start it, 0 to end it", int)
SETTING = _plain("setting").taking("name", str)
# In these two, the game may be followed by what to go back to. See `panels.lesson_links`.
RULES = _plain("rules", Text("How to play")).taking("game", str).taking("page", int)
SHOW_ANSWER = _plain("show-answer", Text("Show me")).taking("game", str).taking("page", int)
PRACTICE = _plain("practice", Text("Play the computer")).taking("game", str)
OPEN_CHALLENGE = _plain("open-challenge", Text("Challenge anyone here")).taking("game", str)
MY_GAMES = _plain("my-games", Text("My games"))
HELP = _plain("help", Text("Help"))
COMMANDS = _plain("commands", Text("All commands"))
GAMES_PAGE = _plain("games").taking("player", int).taking("page", int)
LEADERBOARD = _plain("leaderboard").taking("game", str).taking("page", int).taking("tag", str)
PROFILE = _plain("profile").taking("player", int).taking("game", str)
UNBLOCK = _plain("unblock", Text("Unblock someone")).taking("select", int)
FORGET_ME = _plain("forget-me", Text("Erase my data"), RED)
TEST_A_TAP = _plain("test-a-tap", Text("Try a tap"), BLUE)
