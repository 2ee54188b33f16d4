"""The kinds of post that every competition has, besides its card."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from provoco.base.rules.posts import Lane, Post


class MembershipCheck(Post):
    """Ask Discord who is still here, and then open their games. It waits while boards queue."""

    name, lane, collapses = "roll call", Lane.CHORE, True


@dataclass(frozen=True)
class Announcement(Post):
    player_ids: Sequence[int] = ()
    """Whom it concerns."""
    by_id: int = 0
    """Who did it."""
    channel_id: int = 0
    """Where it goes, if that may not be where the card is by then."""

    def named_players(self) -> Collection[int]:
        return {*self.player_ids, self.by_id} - {0}


class PlayerRemoved(Announcement):
    name = "taken out"


class CompetitionClosed(Announcement):
    name = "called off"
