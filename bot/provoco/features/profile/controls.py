"""Its buttons and menus. One on a public post or in a DM keeps its id for good."""

from provoco.chat.screens.controls import control

LEADERBOARD = control("leaderboard").taking("game", str).taking("page", int).taking("tag", str)
PROFILE = control("profile").taking("player", int).taking("game", str)
