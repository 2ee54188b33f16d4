"""The kinds of post that every competition has, besides its card."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from provoco.base.rules.posts import Lane, Post


class MembershipCheck(Post):
    """Ask Discord who is still on the server, then open their games. Boards go first."""

    name, lane, collapses = "roll call", Lane.CHORE, True


@dataclass(frozen=True)
class Announcement(Post):
    player_ids: Sequence[int] = ()
    """The players whom the announcement concerns."""
    by_id: int = 0
    """The id of the player who did what is announced, or 0."""
    channel_id: int = 0
    """The channel to post in, for when the card may have moved by then."""

    def named_players(self) -> Collection[int]:
        return {*self.player_ids, self.by_id} - {0}


class PlayerRemoved(Announcement):
    name = "taken out"


class CompetitionClosed(Announcement):
    name = "called off"
