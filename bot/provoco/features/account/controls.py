"""Its buttons and menus. One on a public post or in a DM keeps its id for good."""

from provoco.chat.screens.controls import RED, control
from provoco_engine.text import Text

SETTING = control("setting").taking("name", str)
UNBLOCK = control("unblock", Text("Unblock someone")).taking("select", int)
FORGET_ME = control("forget-me", Text("Erase my data"), RED)
