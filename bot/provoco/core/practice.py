"""Games against the computer: untimed, unrated and in no channel."""

from dataclasses import replace

from provoco.core import challenges
from provoco.core.challenges import Terms
from provoco.core.clocks import PRESETS
from provoco.core.match import Match
from provoco.core.players import COMPUTER, Player
from provoco.core.times import Now
from provoco_engine import Position, Side
from provoco_engine.text import Text

LEVEL_NAMES = {1: Text("beginner"), 2: Text("casual"), 3: Text("strong"), 4: Text("master")}
DEFAULT_LEVEL = 2


def propose(player: Player, opening: Position, colour: Side, level: int, now: Now) -> Match:
    """A challenge for the computer to accept."""
    terms = Terms(opening, PRESETS["none"], colour)
    return replace(challenges.propose(player, COMPUTER, terms, None, now), level=level)
