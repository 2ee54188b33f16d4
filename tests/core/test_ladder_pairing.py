from provoco.core.ladder_pairing import Matchmaker, Meetings
from provoco.core.ladders import Member
from provoco.core.players import Player
from provoco.core.times import DAY

MEMBERS = [Member(Player(n, n, ""), 1, n, each) for n, each in enumerate([1500, 1900, 1550, 1100])]


def first_pair(history):
    return {each.rating for each in next(Matchmaker(MEMBERS, history, (), (), 9).pairs())}


def test_the_nearest_in_rating_is_chosen():
    assert first_pair({}) == {1500, 1550}


def test_someone_fresh_comes_before_someone_near():
    assert first_pair({(0, 2): Meetings(ago=DAY), (3, 0): Meetings(ago=DAY)}) == {1500, 1900}
