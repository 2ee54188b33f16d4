from provoco.core.ladder_pairing import pairs
from provoco.core.ladders import Member
from provoco.core.players import Player


def test_the_nearest_in_rating_is_chosen():
    ratings = [1500, 1900, 1550, 1100]
    members = [Member(Player(n, n, ""), 1, n, each, 0, 0, False) for n, each in enumerate(ratings)]
    assert {each.rating for each in next(pairs(members, {}, (), True, ()))} == {1500, 1550}
