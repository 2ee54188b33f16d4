"""The kinds of post about a daily puzzle."""

from provoco.base.rules.posts import Post
from provoco.base.rules.rate_limits import Limit

DAILY_PUZZLE = "daily puzzle"
"""Their topic in the outbox."""


class PostPuzzle(Post):
    name = "card"


class RefreshPuzzle(Post):
    """Bring its count of solvers up to date, or close it."""

    name, collapses, limit = "refresh", True, Limit(20, 30)
