"""The kinds of post that only a tournament has."""

from dataclasses import dataclass

from provoco.base.rules.posts import Post
from provoco.competition.post_kinds import Announcement


class Started(Post):
    name = "started"


class Winners(Post):
    name = "winners"


class NoShows(Announcement):
    """Tell players that they have missed too many first moves."""

    name = "no shows"


@dataclass(frozen=True)
class Correction(Announcement):
    """Announce that a game was annulled after its tournament ended."""

    name = "corrected"
    match_id: int = 0
