"""A review holds together: its graph, its headline and its turning points tell one story."""

import json
import math
import re
from itertools import pairwise

import pytest

import provoco_engine as engine
from provoco.features.review import actions as review_actions
from provoco.features.review import screens as review_screens
from provoco.features.review.rules.opinions import BIG_SWING, Opinion, TurningPoint
from provoco.features.review.rules.reasons import along, reason_for, teaching
from provoco.match.actions import computer
from provoco_engine.evaluation import ODDS
from provoco_engine.search.alphabeta import WIN
from provoco_engine.search.player import Strength
from tests.features.review.test_study import resigned, store_review
from tests.games import arranged, moves_of, random_game, shortest_game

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
    for module, budget in [(computer, "HINT"), (review_actions, "REVIEW")]:
        monkeypatch.setattr(module, budget, Strength(nodes=4000, varies=False))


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
        assert re.search(r"[Aa]fter .*:|ends the game|computer's judgement", words)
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
    advice = (await club.press(club.cy, panel, "Ask the computer")).text.splitlines()[-1]
    assert len(set(re.findall(r"\*\*(\S+)\*\*", advice))) == 3
    second, third = map(int, re.findall(r"\((\d+)% for White\)", advice))
    assert second >= third


async def test_a_loser_who_began_behind_is_still_told_how_it_went(club):
    game = await resigned(club)
    store_review(club, [-110] + [-150] * 4 + [-900] * 6)
    overview = await club.press(club.ann, game.last, "Review")
    assert "37% at the start to 1% after move 5. Move 5 cost the most" in overview


async def test_a_great_fall_is_given_no_small_reason_and_one_board_shows_it(club):
    moves = (
        "c4-c5 e6-c4 e4-e5 c4-a2 c5-a5 d7-g7 d3-a3 g6-f5 d4-h4 c6-g6 a3-d3 g7-g5 h4-i5 f7-d5 "
        "b4-e4 h7-i7 e4-e6 d5-c4 b3-e3 e8-i8 e5-e9"
    )
    viewer = await club.say(club.cy, "import", text=f'[Game "Differo"] {moves}')
    overview = await club.press(club.cy, viewer, "Review")
    points = dict(re.findall(r"^- Move (\d+): (.*)", overview.text, re.MULTILINE))
    for number, words in points.items():
        assert re.search(r"[Aa]fter .*: .*[a-i]\d|wins in|computer's judgement", words)
        page = await club.press(club.cy, overview, f"Move {number}")
        assert len(page.files) == 1 and page.text.startswith(f"Move {number}: {words}")
        overview = await club.press(club.cy, page, "Graph")
    assert len(points) >= 3


def turning(moves, played, better, fall):
    """Of White's, after these moves of Differo."""
    position = along(engine.start("differo"), moves)[-1]
    score = round(2 * ODDS * math.atanh(fall))
    before, after = Opinion(len(moves), score, better), Opinion(len(moves) + 1, -score, "")
    return TurningPoint(before, after, engine.Side.WHITE, played), position


def test_a_reason_is_as_large_as_its_fall_and_a_point_without_one_gives_way():
    start = engine.start("differo")
    better = next(
        each for each in start.legal_steps() if reason_for(*turning([], "b2-b5", each, 0.1))
    )
    small, large = (turning([], "b2-b5", better, fall)[0] for fall in (0.1, 0.8))
    assert reason_for(small, start) and not reason_for(large, start)
    assert small in teaching([large, large, large, small], {0: start})


@pytest.mark.parametrize(
    ("scores", "headline"),
    [
        ([-190, -220, -260, -310, -370, -430, -590, -600, -610, -620, -630], "earlier"),
        ([0, -50, -100, -150, -200, -250, -300, -350, -400, -450, -500], "a slow slide"),
    ],
)
async def test_only_a_slow_fall_is_a_slow_slide(club, scores, headline):
    game = await resigned(club)
    store_review(club, scores)
    overview = await club.press(club.ann, game.last, "Review")
    assert headline in overview and "- Move" not in overview


async def test_the_headline_finds_nothing_better_only_if_its_page_does_not(club):
    game = await resigned(club)
    store_review(club, [0, -75, -75, -170, -170, -290, -450, -450, -450, -450, -450])
    overview = await club.press(club.ann, game.last, "Review")
    assert "- Move 3" in overview and "nothing much better" not in overview


def test_a_forced_win_counts_no_pass():
    start = arranged("unmergo", white="a1 c1 a3", black="e5", size=3)
    for seed in range(200):
        line = [move for move, _ in random_game(start, seed)]
        own = [move for move in line[2::2] if move != "pass"]
        end = along(start, line)[-1].outcome
        if end.winner is engine.Side.WHITE and 1 < len(own) < len(line[2::2]):
            break
    before = Opinion(0, WIN - 9, line[0], " ".join(line[1:]))
    point = TurningPoint(before, Opinion(1, 0, ""), engine.Side.WHITE, "pass")
    assert seed < 199 and f"wins in {len(own)} moves" in str(review_screens.finding(point, start))
