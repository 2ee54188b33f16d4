"""What someone has posted with Share."""

from dataclasses import dataclass

from provoco.base.rules.times import MINUTE

REPEATED_AFTER = 10 * MINUTE  # Any sooner, the same post would be a second press.


@dataclass(frozen=True, slots=True)
class Share:
    """A shared position. It is a copy, so a takeback can't change it or later moves show."""

    match_id: int
    channel_id: int
    after_move: int
    position: str
    line: str
    """The steps from that position, if any."""
    spoiler: bool
