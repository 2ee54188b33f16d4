import pytest

from provoco.core.events import Kind
from provoco.core.times import DAY
from tests.host.ladder_club import LadderClub


async def test_half_a_year_of_twenty_members(tmp_path):
    """benchmarks/ladder_months.py averages many seeds."""
    club = await LadderClub(tmp_path / "club.db", 20, seed=0).run()
    assert club.longest_wait <= 2 * DAY
    assert club.widest_colour_gap == 1
    assert club.given_a_second_round == []
    assert club.posts[Kind.TAKEN_OUT] == 3 and len(club.order) == 16
    assert club.posts[Kind.MONTH] == 6
    assert club.rank_correlation >= 0.75


@pytest.mark.parametrize("size", [2, 3])
async def test_the_smallest_clubs_keep_playing_everyone(tmp_path, size):
    club = await LadderClub(tmp_path / "club.db", size, seed=0).run(upsets=False)
    assert club.longest_wait <= 2 * DAY
    assert club.widest_colour_gap <= 1
    assert len(club.whites) == size * (size - 1) and club.whites.total() >= 8
