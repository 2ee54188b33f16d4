"""The controls of /settings, /block and /forget-me."""

from provoco.chat.screens.controls import RED, control
from provoco_engine.text import Text

SETTING = control("setting").taking("name", str)
UNBLOCK = control("unblock", Text("Unblock someone")).taking("select", int)
FORGET_ME = control("forget-me", Text("Erase my data"), RED)
