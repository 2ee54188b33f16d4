"""Its buttons and menus. One on a public post or in a DM keeps its id for good."""

from provoco.chat.screens.controls import control
from provoco_engine.text import Text

SHOW_ANSWER = control("show-answer", Text("Show me")).taking("game", str).taking("page", int)
