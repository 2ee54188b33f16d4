import random
import statistics

import pytest

from provoco.base.rules.times import DAY
from provoco.match.rules.ratings import Rating, after_games
from provoco_engine.games import GAMES


def test_glickmans_example():
    games = [(Rating(1400, 30), 1), (Rating(1550, 100), 0), (Rating(1700, 300), 0)]
    rating = after_games(Rating(1500, 200, 0.06), games)
    # The paper rounds as it goes, which moves the last digit.
    assert (rating.value, rating.deviation) == pytest.approx((1464.06, 151.52), abs=0.01)
    assert rating.volatility == pytest.approx(0.05999, abs=0.00001)


def test_a_rating_grows_uncertain_with_idleness():
    rating = Rating(1700, 60, rated_at=DAY)
    shown = [str(rating.at(days * DAY)) for days in (0, 365, 730)]
    assert shown == ["1700", "1700", "1700?"] and rating.at(1e11).deviation == 350
    assert Rating(deviation=160).provisional and not Rating(deviation=159.9).provisional


def test_a_great_upset_raises_the_volatility():
    rating = after_games(Rating(1000, 50), [(Rating(2500, 50), 1)] * 5)
    assert rating.volatility > 0.06 and rating.value > 1000


@pytest.mark.parametrize("game", GAMES.values())
@pytest.mark.parametrize("deviation", [60, 350])
def test_no_handicap_is_worth_taking_or_giving_for_the_points(game, deviation):
    """Between equals, what is won and what is risked cancel out, however unsure their ratings."""
    equal = Rating(deviation=deviation)
    for lead in (sign * each.whites_lead for each in game.handicaps for sign in (1, -1)):
        chance = 1 / (1 + 10 ** (-lead / 400))
        won, lost = (after_games(equal, [(equal, points)], lead).value for points in (1, 0))
        assert chance * won + (1 - chance) * lost == pytest.approx(equal.value, abs=0.1)


@pytest.mark.parametrize("game", GAMES.values())
def test_always_taking_one_colour_gains_little_on_an_equal(game):
    """A model, in which White wins as often as its measured lead says."""
    lead, rng, gaps = game.whites_lead, random.Random(0), []
    for _ in range(200):
        white = black = Rating()
        for _ in range(40):
            points = rng.random() < 1 / (1 + 10 ** (-lead / 400))
            white, black = (
                after_games(white, [(black, points)], lead),
                after_games(black, [(white, 1 - points)], -lead),
            )
        gaps.append(white.value - black.value)
    assert abs(statistics.mean(gaps)) < 30
