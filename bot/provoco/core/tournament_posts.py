"""The kinds of post that only a tournament has."""

from dataclasses import dataclass

from provoco.core.competition_posts import Announcement
from provoco.core.events import Post


class Started(Post):
    name = "started"


class Winners(Post):
    name = "winners"


class NoShows(Announcement):
    """Tell players that they have missed too many first moves."""

    name = "no shows"


@dataclass(frozen=True)
class Correction(Announcement):
    """This game was annulled after the end."""

    name = "corrected"
    match_id: int = 0
