"""A game that is only registered gets its options, and its place in /help."""

import subprocess
import sys

SCRIPT = """
import provoco_assets
from provoco_engine.game import Option
from provoco_engine.games import GAMES
from provoco_engine.text import Text

class Quarto(GAMES["differo"]):
    name = "quarto"
    options = (Option("pace", Text("pace"), Text("how fast"), {1: "1", 2: "2"}, default=1),)

GAMES["quarto"], load = Quarto, provoco_assets.load
provoco_assets.load = lambda name: load(name.replace("quarto", "differo"))

from provoco.app import slash_commands
from provoco.features.help.commands import HELP

for command in slash_commands():
    for option in getattr(command, "parameters", []):
        if option.name == "pace":
            print(command.name, option.description, [each.value for each in option.choices])
print(HELP)
"""


def test_a_fourth_game_touches_no_command():
    printed = subprocess.check_output([sys.executable, "-c", SCRIPT], text=True)
    for command in ("challenge", "practice", "tournament"):
        assert f"{command} Quarto: how fast (1) [1, 2]" in printed
    assert "Differo, Impedio, Unmergo" in printed and " and Quarto" in printed
