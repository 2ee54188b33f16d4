"""Every button and select. Messages outlive releases, so a name and its arguments never change.

Unless a comment says otherwise, the first argument is a match's id.
"""

from discord import ButtonStyle

from provoco.ui.actions import Action

BLUE, GREEN, RED = ButtonStyle.primary, ButtonStyle.success, ButtonStyle.danger

ACCEPT = Action[int]("accept", "Accept", GREEN)
DECLINE = Action[int]("decline", "Decline")
WITHDRAW = Action[int]("withdraw", "Withdraw")
REMATCH = Action[int]("rematch", "Rematch", BLUE)
FOLLOW = Action[int]("follow", "Follow")

MOVE = Action[int]("move", "Move", BLUE)
MORE = Action[int]("more", "More")
RESIGN = Action[int]("resign", "Resign")
RESIGN_NOW = Action[int, int]("resign-now", "Resign", RED)  # serial
DRAW = Action[int]("draw", "Draw")
TAKEBACK = Action[int]("takeback", "Take back")
GIVE_TIME = Action[int]("give-time", "Give time")
CONTINUE = Action[int]("continue", "Continue here", GREEN)
NEXT_GAME = Action[int]("next-game", "Next game", BLUE)  # the match to pass over, or 0
LATER = Action[int](NEXT_GAME.name, "Later")
PLAN = Action[int]("plan", "Plan replies")
PLANS = Action[int]("plans", "My plans")
DELETE_PLAN = Action[int]("delete-plan", "Delete a plan")
AGREE = Action[int, int]("agree", "Accept", GREEN)  # offer
REFUSE = Action[int, int]("refuse", "Decline")  # offer

LOOK = Action[int]("look", "Look")
VIEW = Action[int, int, str]("view")  # move number, and a tag to keep ids apart
REVIEW = Action[int, int]("review", "Review")  # 0 for the graph, or a turning point's move number
HINT = Action[int]("hint", "Hint")
PLAY_AGAIN = Action[int]("play-again", "Play again", BLUE)
MOVE_LIST = Action[int, int]("moves", "Moves")  # page

# The first argument of these is a `Spot`.
PICK = Action[str, int]("pick")  # which select
STEP = Action[str, str]("step")  # choice
BACK = Action[str]("back", "Back")
CONFIRM = Action[str]("confirm", "Confirm", GREEN)
TRY = Action[str]("try", "Try a move", BLUE)
SHARE = Action[str]("share", "Share")
SAVE_PLAN = Action[str]("save-plan", "Save plan", GREEN)

# The rest take what their comments say.
OPEN = Action[[]]("open", "Open a game")  # nothing: the select's value is a match's id
WATCH_PAGE = Action[int]("watch")  # page
VACATION = Action[int]("vacation")  # 1 to start it, 0 to end it
SETTING = Action[str]("setting")  # name
SOLVE = Action[str, int, str, str]("solve")  # game, page, line, and a tag to keep ids apart
GAMES_PAGE = Action[int, int]("games")  # player, page
RULES = Action[str, int]("rules", "How to play")  # game, page
LEADERBOARD = Action[str, int, str]("leaderboard")  # game, page, tag
PROFILE = Action[int, str]("profile")  # player, game
UNBLOCK = Action[int]("unblock", "Unblock someone")  # which select
TOURNAMENT = Action[[]]("tournament", "Open a tournament")  # nothing: the value is its id
FORGET_ME = Action[[]]("forget-me", "Erase my data", RED)
RULING = Action[int, str]("ruling", style=RED)  # match, and "end" or "annul"

# The first argument of these is a tournament's id.
JOIN = Action[int]("join", "Join", GREEN)
LEAVE = Action[int, int]("leave", "Leave")  # 1 once confirmed
START = Action[int]("start", "Start", BLUE)
CALL_OFF = Action[int, int]("call-off", "Call off")  # 1 once confirmed
