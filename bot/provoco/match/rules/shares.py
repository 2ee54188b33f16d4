"""What someone has posted with Share."""

from dataclasses import dataclass

from provoco.base.rules.times import MINUTE

REPEATED_AFTER = 10 * MINUTE  # Any sooner, the same post would be a second press.


@dataclass(frozen=True, slots=True)
class Share:
    """It keeps its own position, so a takeback can't change it, and shows no more of its game."""

    match_id: int
    channel_id: int
    after_move: int
    position: str
    line: str
    """The steps from that position, if any."""
    spoiler: bool
