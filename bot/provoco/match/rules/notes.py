"""What a player writes to themselves about a game."""

from provoco.base.rules.players import Player, printable_lines
from provoco.match.rules.state import MatchState
from provoco_engine.errors import Refusal
from provoco_engine.text import Text

MAX_LENGTH = 500


def require_own(match: MatchState, player: Player) -> None:
    if match.side_of(player) is None:
        raise Refusal(Text("Notes are for your own games. Find those in /games."))


def tidied(text: str) -> str:
    """The note without characters that could reverse its direction. Refuses a long one."""
    if len(text) > MAX_LENGTH:
        raise Refusal(
            Text("Notes have at most {limit} characters. Press Notes again.", limit=MAX_LENGTH)
        )
    return printable_lines(text)
