"""The kinds of post that only a ladder has."""

from dataclasses import dataclass

from provoco.base.rules.posts import Lane, Post
from provoco_engine import Side


@dataclass(frozen=True)
class WeekInReview(Post):
    name, lane = "week", Lane.SLOW
    since: float = 0
    """The date on which the week began."""


@dataclass(frozen=True)
class TakenOff(Post):
    """Tell `side` that they are off the ladder, in the thread of the game that caused it."""

    name = "taken out"
    side: Side
