from provoco.base.rules.players import Player
from provoco.base.rules.times import DAY
from provoco.features.ladder.rules import Meeting, Member, Wait, pair_up

MEMBERS = [Member(Player(n, n, ""), 1, 0, each) for n, each in enumerate([1500, 1900, 1550, 1100])]


def first_pair(met):
    return {each.rating for each in pair_up(MEMBERS, met, (), 9).pairs[0]}


def test_the_nearest_in_rating_is_chosen():
    assert first_pair({}) == {1500, 1550}


def test_someone_fresh_comes_before_someone_near():
    met = {frozenset((0, 2)): Meeting(ago=DAY), frozenset((0, 3)): Meeting(ago=DAY)}
    assert first_pair(met) == {1500, 1900}


def test_everyone_is_either_paired_once_or_told_why_not():
    pairs, waits = pair_up(MEMBERS[:3], {}, (), 9)
    assert [[each.player.id for each in pair] for pair in pairs] == [[0, 2]]
    assert waits == {1: Wait.NOBODY_FREE}
