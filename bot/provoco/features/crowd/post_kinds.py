"""The kinds of post that only the crowd's game has."""

from provoco.base.rules.posts import Post
from provoco.base.rules.rate_limits import Limit


class VotesChanged(Post):
    """Redraw the board."""

    name, collapses, limit = "votes", True, Limit(3, 30)


class StartNextGame(Post):
    name = "carry on"
