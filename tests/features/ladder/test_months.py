"""benchmarks/clubs.py runs the same for longer, and in clubs of more sizes."""

import pytest

from tests.habits import Months


@pytest.mark.parametrize("size", [2, 5])
async def test_people_with_human_habits_finish_their_games_on_the_board(club, size):
    months = await Months(club, size, seed=1).run(days=30 + 120 // size)
    endings = [game.ending for game in months.ended]
    assert "rules" in endings and "time" not in endings
    assert len(months.games) >= size
    assert not months.given_while_keeping_someone_waiting
