from collections import Counter
from dataclasses import replace
from itertools import combinations

import pytest

from provoco.features.tournament.rules.round_robin import ready, schedule, standings
from provoco.match.rules.state import Ending, Result


@pytest.mark.parametrize("double", [False, True])
@pytest.mark.parametrize("size", range(3, 17))
def test_everyone_meets_everyone_with_balanced_colours_and_few_games_at_once(size, double):
    games = list(schedule(range(size), double))
    met = Counter(tuple(sorted((game.white, game.black))) for game in games)
    assert met == dict.fromkeys(combinations(range(size), 2), 1 + double)
    for player in range(size):
        assert (
            abs(sum((game.white == player) - (game.black == player) for game in games))
            <= 1 - double
        )

    under_way = []
    for _ in games:
        busy = Counter(seat for at in under_way for seat in (games[at].white, games[at].black))
        for index in ready(games, {}, {player: 4 - busy[player] for player in range(size)}):
            games[index] = replace(games[index], match_id=index + 1)
            under_way.append(index)
        seats = Counter(
            seat for index in under_way for seat in (games[index].white, games[index].black)
        )
        assert max(seats.values()) <= 4
        index = under_way.pop()
        games[index] = replace(games[index], result=Result(Ending.AGREEMENT))
    assert {row.rank for row in standings(range(size), games, {})} == {1}


def test_a_player_with_no_room_waits():
    assert len(ready(schedule([1, 2, 3], False), {}, {1: 0, 2: 50, 3: 50})) == 1
