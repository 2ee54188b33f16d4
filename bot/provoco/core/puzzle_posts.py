"""The kinds of post about a daily puzzle."""

from provoco.core.events import Post
from provoco.core.rate_limits import Limit

DAILY_PUZZLE = "daily puzzle"
"""Their topic in the outbox."""


class PostPuzzle(Post):
    name = "card"


class RefreshPuzzle(Post):
    """Bring its count of solvers up to date, or close it."""

    name, collapses, limit = "refresh", True, Limit(20, 30)
