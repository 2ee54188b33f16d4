"""Screens that many features need."""

from provoco.chat.screens.controls import Control, Rows, control
from provoco.chat.screens.markdown import heading, lines, sentences
from provoco.chat.screens.screen import Screen
from provoco_engine.text import Text, Words


def question(asked: Text, yes: Control, *ways_back: Control) -> Screen:
    """Before something that can't be undone."""
    return Screen(asked, rows=[[yes, *ways_back]])


def out_of_sight(title: Words, *notes: Text | None, rows: Rows = ()) -> Screen:
    """For something in a hidden channel. The title must give nothing away."""
    where = Text("It's in a channel that you can't see.")
    return Screen(lines(heading(title), sentences(where, *notes)), rows=rows)


MY_GAMES = control("my-games", Text("My games"))
HELP = control("help", Text("Help"))
