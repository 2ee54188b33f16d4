"""A review holds together: its graph, its headline and its turning points tell one story."""

import json
import re
from itertools import pairwise

import pytest

import provoco_engine as engine
from provoco.core.reviews import BIG_SWING, Opinion
from provoco.host import computer
from provoco_engine.search.alphabeta import WIN
from provoco_engine.search.player import Strength
from tests.games import moves_of, random_game, shortest_game
from tests.ui.test_study import resigned, store_review

GAMES = [
    ("Differo", "b3-b6 d7-g7 b2-f2 g7-e5 c2-c3 g8-g7 d3-d5 c6-a4 b6-c7 g6-b6 f3-d3 f8-e7 d5-d8 "
     "e5-f5 d8-e9"),
    ("Differo", "f3-c3 h6-b6 d4-e5 b6-a5 b3-e3 h7-e7 f4-i7 d6-i6 g4-h5 f8-f5 b2-f2 g8-d8 c3-c5 "
     "g6-g5 e4-g6 d7-a4 g6-i8 h8-f8 i8-i9"),
    ("Impedio", " ".join(moves_of(shortest_game("impedio")))),
    ("Unmergo", " ".join(move for move, _ in random_game(engine.start("unmergo"), 3))),
]  # fmt: skip


@pytest.fixture(autouse=True)
def quick_thinking(monkeypatch):
    for budget in ("HINT", "REVIEW"):
        monkeypatch.setattr(computer, budget, Strength(nodes=4000, varies=False))


@pytest.mark.parametrize(("game", "moves"), GAMES, ids=range(len(GAMES)))
async def test_the_words_agree_with_the_graph(club, game, moves):
    viewer = await club.say(club.cy, "import", text=f'[Game "{game}"] {moves}')
    overview = await club.press(club.cy, viewer, "Review")
    [(stored,)] = club.sql("SELECT notes FROM reviews")
    graph = [Opinion(*each).chances(engine.Side.WHITE) for each in json.loads(stored)]

    def as_graphed(side, number, percent):
        chances = graph[int(number)] if side == "White" else 1 - graph[int(number)]
        return abs(100 * chances - int(percent)) <= 1

    points = dict(re.findall(r"^- Move (\d+): (.*)", overview.text, re.MULTILINE))
    also = re.findall(r"\d+", " ".join(re.findall(r"Moves? (.*) costly too", overview.text)))
    swings = {str(n) for n, (a, b) in enumerate(pairwise(graph), 1) if abs(a - b) >= BIG_SWING}
    assert swings and swings <= {*points, *also}
    for number, words in points.items():
        assert re.search(r"(After|I'd expect|The win begins|[Tt]hat wins) ", words)
        if fall := re.search(r"^(\w+) played .* fell from about (\d+)% to (\d+)%", words):
            assert as_graphed(fall[1], int(number) - 1, fall[2])
            assert as_graphed(fall[1], number, fall[3])
    side, before, first, after, last = re.search(
        r"(\w+)'s chances went from about (\d+)% (?:after move (\d+)|at the start) to "
        r"(\d+)% after move (\d+)",
        overview.text,
    ).groups("0")
    assert as_graphed(side, first, before) and as_graphed(side, last, after)
    for blamed in re.findall(r"Move (\d+) cost the most", overview.text):
        assert int(first) < int(blamed) <= int(last)


async def test_the_headline_blames_no_move_outside_its_span(club):
    game = await resigned(club)
    store_review(club, [0, -150, -150, -300, -300, -450, -100, -100, -100, -2000, -2000])
    overview = await club.press(club.ann, game.last, "Review")
    assert "to 10% after move 5" in overview and "Move 9 cost the most" not in overview


async def test_giving_away_a_forced_win_is_no_small_slip(club):
    game = await resigned(club)
    store_review(club, [WIN - 9] * 5 + [450] * 2 + [440] * 4)
    overview = await club.press(club.ann, game.last, "Review")
    assert "Your turning points**\n- Move 5" in overview and "was a forced win" in overview
    assert "slip" not in overview and "Move 7" not in overview


async def test_advice_gives_three_different_moves_and_the_best_first(club):
    viewer = await club.say(club.cy, "import", text='[Game "Differo"] b3-b6 d7-g7')
    panel = await club.press(club.cy, viewer, "Try a move")
    advice = (await club.press(club.cy, panel, "Ask the computer")).text.splitlines()[0]
    assert len(set(re.findall(r"\*\*(\S+)\*\*", advice))) == 3
    second, third = map(int, re.findall(r"\((\d+)% for White\)", advice))
    assert second >= third


async def test_a_loser_who_began_behind_is_still_told_how_it_went(club):
    game = await resigned(club)
    store_review(club, [-110] + [-150] * 4 + [-900] * 6)
    overview = await club.press(club.ann, game.last, "Review")
    assert "37% at the start to 1% after move 5. Move 5 cost the most" in overview
