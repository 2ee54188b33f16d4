"""Which positions could soon arise in a game under way."""

from dataclasses import replace
from functools import cache

import pytest

import provoco_engine as engine
from provoco.match.rules.fair_play import MOVES_AHEAD, could_soon_arise
from provoco_engine.symmetry import copies
from tests.games import FUJIIS_OPENINGS, label, random_game
from tests.match.rules.matches import game


def standing_at(opening, position, moves_played):
    return replace(game(), opening=opening, position=position, moves_played=moves_played)


@cache
def a_copy_that_plays_alike(position):
    evaluate = position.variant.evaluation.score
    every = map(position.with_text, sorted(copies(position) - {position.text}))
    alike = (each for each in every if len(each.legal_steps()) == len(position.legal_steps()))
    score = evaluate(position.state)
    return next((each for each in alike if evaluate(each.state) == score), position)


@pytest.mark.parametrize("opening", FUJIIS_OPENINGS, ids=label)
def test_all_that_does_arise_is_found_with_its_copies_and_half_made_moves(opening):
    for seed in range(3):
        played = random_game(opening, seed, limit=40)
        for number in range(2 * MOVES_AHEAD, len(played)):
            before, ahead = played[number - 1][1], set()
            match = standing_at(opening, before, number)
            for move, after in played[number : number + MOVES_AHEAD]:
                ahead |= {
                    before.play(move.split(",")[0]),
                    after,
                    a_copy_that_plays_alike(after),
                }
                before = after
            assert could_soon_arise(ahead, match) == ahead, seed


@pytest.mark.parametrize("name", ["differo", "impedio", "unmergo"])
def test_another_game_is_seldom_taken_for_it(name):
    opening, closed, pairs = engine.start(name), 0, 50
    for seed in range(pairs):
        own = random_game(opening, seed, limit=2 + seed % 10)
        other = [position for _, position in random_game(opening, -1 - pairs - seed, limit=20)]
        closed += bool(could_soon_arise(other, standing_at(opening, own[-1][1], len(own))))
    assert closed <= pairs // 10
