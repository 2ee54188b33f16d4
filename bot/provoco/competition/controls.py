"""The button that every competition has."""

from provoco.chat.screens.controls import control
from provoco_engine.text import Text

COMPETITION_GAMES = (
    control("competition-games", Text("Games"))
    .taking("its topic", str)
    .taking("its id", int)
    .taking("page", int)
)
