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
    """A subject's urgent and routine entries keep one order. The others hold up neither."""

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
    """As it is stored."""
    lane: ClassVar[Lane | None] = None
    """With none, it is urgent if someone is waiting for it, and else routine."""
    collapses: ClassVar[bool] = False
    """Only the newest of a subject's waiting posts of this kind matters."""
    limit: ClassVar[Limit | None] = None
    """For one that a player can cause again and again. Those past it wait, and go out as one."""
    is_per_side: ClassVar[bool] = False
    """It has a `side` field, and each side's are merged and limited apart from the other's."""
    calls_to_move: ClassVar[bool] = False
    """A post that keeps failing in front of this one is soon dropped."""
    is_essential: ClassVar[bool] = False
    """It is never dropped to make way for another."""

    delay: float = 0
    chore: bool = False
    """This one tells nobody anything new, so it gives way to every post that does."""

    def named_players(self) -> Collection[int]:
        """The ids of players who must stay stored until it has been sent."""
        return ()

    def merged_with(self, later: "Post") -> "Post | None":
        """One post that tells of both, if there can be one."""
        return None
