"""What Discord has yet to hear of. A post waits in the outbox, and is worded as it is sent."""

from collections.abc import Collection
from dataclasses import dataclass
from enum import IntEnum
from typing import ClassVar, NamedTuple

from provoco.base.rules.rate_limits import Limit


class Subject(NamedTuple):
    """What a post is about. The posts of one subject are delivered in order."""

    topic: str
    id: int

    def __str__(self) -> str:
        return f"{self.topic} #{self.id}"


class Lane(IntEnum):
    """A queue in the outbox. A subject's urgent and routine posts keep one order between them."""

    URGENT = 0  # Someone is waiting to see it.
    ROUTINE = 1
    CHORE = 2
    REPLAY = 3  # a chore that takes long to draw
    NEWS = 4  # It may go by DM, and so have to wait for its turn.
    SLOW = 5  # It makes many requests, which can take many seconds.


@dataclass(frozen=True, kw_only=True)
class Post:
    """Each kind of post is a subclass. Its fields are stored as JSON, so keep their names.

    A field that is 0 or empty is not stored, and needs that as its default.
    """

    name: ClassVar[str]
    """The name under which this kind is stored in the outbox."""
    lane: ClassVar[Lane | None] = None
    """With None, a post is urgent if someone is waiting for it, and otherwise routine."""
    collapses: ClassVar[bool] = False
    """Only the newest of a subject's waiting posts of this kind matters."""
    limit: ClassVar[Limit | None] = None
    """For a kind that a player can cause repeatedly. Posts past the limit wait, and go together."""
    is_per_side: ClassVar[bool] = False
    """Whether each value of the `side` field is collapsed and limited separately."""
    calls_to_move: ClassVar[bool] = False
    """Whether it tells a player to move. If so, a failing post in front of it is soon dropped."""
    is_essential: ClassVar[bool] = False
    """It is never dropped to make way for another."""

    delay: float = 0
    chore: bool = False
    """Whether this post tells nobody anything new, and so gives way to those that do."""

    def named_players(self) -> Collection[int]:
        """The ids of players who must stay stored until it has been sent."""
        return ()

    def merged_with(self, later: "Post") -> "Post | None":
        """One post that tells of both, if there can be one."""
        return None
