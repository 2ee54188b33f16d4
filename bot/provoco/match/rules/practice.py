"""Games against the computer: untimed, unrated and in no channel."""

from dataclasses import replace

from provoco.base.rules.players import COMPUTER, Player
from provoco.base.rules.times import Now
from provoco.match.rules import challenges
from provoco.match.rules.challenges import Terms
from provoco.match.rules.clocks import PRESETS
from provoco.match.rules.kinds import Practice
from provoco.match.rules.match import Match
from provoco.match.rules.state import Ending, MatchState, Result, State, Status
from provoco_engine import Position, Side
from provoco_engine.text import Text

LEVEL_NAMES = {
    1: Text("beginner"),
    2: Text("casual"),
    3: Text("strong"),
    4: Text("master"),
    5: Text("full strength"),
}
DEFAULT_LEVEL = 2
LEVELS_THAT_WARN = (1, 2)


def propose(player: Player, opening: Position, colour: Side, level: int, now: Now) -> Match:
    """A challenge for the computer to accept."""
    terms = Terms(opening, PRESETS["none"], colour)
    return replace(challenges.propose(player, COMPUTER, terms, None, now), kind=Practice(level))


def next_level(match: MatchState) -> int | None:
    """The level above the one that has just been beaten, if there is one."""
    won = match.result is not None and match.result.winner is match.challenger
    return match.level + 1 if won and match.level and match.level + 1 in LEVEL_NAMES else None


def can_reopen(match: MatchState) -> bool:
    """Whether the computer won on the board, so that the losing move may be taken back."""
    return match.kind.gives_help and match.result == Result(Ending.RULES, match.challenger.other)


def reopened(match: State) -> State:
    return replace(match, status=Status.PLAYING, result=None)
