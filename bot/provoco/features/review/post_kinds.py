"""The kinds of post that only a review has."""

from provoco.base.rules.posts import Lane, Post


class FindTheTurn(Post):
    """Review a game that has just ended. The replay comes next in this lane, and its edit of the
    result adds the sentence too."""

    name, lane = "find the turn", Lane.REPLAY
