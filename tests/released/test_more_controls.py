"""The ids that 1702a6e added. As in `test_controls`, never edit one."""

import json

import pytest

from provoco.host import computer
from provoco_engine.search.player import Strength
from tests import puzzling
from tests.games import moves_of, shortest_game
from tests.released.test_controls import OPENING, check, played, use

WON = moves_of(shortest_game("differo"))


@pytest.fixture
async def game(club):
    """Game 1, after 2 moves, with the board whose serial is 3. It is ann's turn."""
    game = await club.start()
    await game.play(*OPENING)
    return game


@pytest.fixture
async def finished(club, monkeypatch):
    """Game 1, in which ann has lost to bo."""
    for budget in ("HINT", "REVIEW"):
        monkeypatch.setattr(computer, budget, Strength(nodes=100))
    await (await club.start()).play(*WON)


async def test_finding_an_opponent(club):
    assert "is out" in await use(club, club.ann, "open-challenge:impedio")
    assert "is out" in await use(club, club.bo, "post-anyway:1:900.0/30.0/0/1:black:0")
    sql = "SELECT game, challenger, clock_start, clock_increment, rated FROM matches WHERE id = 2"
    assert club.sql(sql) == [("impedio", "black", 900, 30, 0)]
    for wanted in (1, 0):
        await use(club, club.cy, f"challenge-pings:{wanted}")
        assert len(club.sql("SELECT * FROM challenge_pings")) == wanted
    assert "Your move in Unmergo" in await use(club, club.cy, "practice:unmergo")


async def test_help_with_a_move(club, game):
    await check(
        club,
        club.ann,
        [
            ("why:m.1.3.2.b2-:", None, "Pick a crossed point"),
            ("why:m.1.3.2.b2-:b6", None, "moves exactly 3"),
            ("why:m.1.3.2.b2-:0", "b6", "moves exactly 3"),
            ("try:m+.1.3.2.b2-", None, "where b2 goes"),
            ("play-and-plan:p.1.3.2.b2-b5,g8-g7,b3-b6", None, "Played", "4.g8-g7 5.b3-b6"),
        ],
    )


async def test_confirm_and_next(club, game):
    await club.start("impedio")
    assert "Your move in Impedio #2" in await use(club, club.ann, "confirm-next:m.1.3.2.b2-b5")
    assert played(club) == [*OPENING, "b2-b5"]


async def test_onlookers(club, game):
    assert "What will ann play" in await use(club, club.cy, "guess:1")
    await use(club, club.cy, "step:g.1.3.2.b2-:b2-b5")
    assert club.sql("SELECT number, move FROM guesses") == [(3, "b2-b5")]
    await club.use_id(club.cy, "share:t.1.3.1.g8-g7")
    await check(
        club,
        club.bo,
        [("shared:1", None, "`2.` g8-g7"), ("step:t.s1.3.1.g8-g7:b2-", None, "where b2 goes")],
    )


async def test_a_finished_game(club, finished):
    await check(
        club,
        club.cy,
        [
            ("advice:t.1.15.13.", None, "I'd play **c3-"),
            ("challenge-from:1:3:", None, "after move 3", "Black moves first"),
            ("challenge-from:1:3:side", "white.0.live", "after move 3"),
            ("post-challenge:1:3:white.0.live", None, "is out"),
            ("play-from:1:4", None, "You play White, from Differo #1 after move 4"),
            ("history:1:2:differo:0", None, "ann against bo", "1 game"),
            ("history:-3:-3::0", None, "Finished games on this server"),
            ("download:2:-3:differo", None, "Here is 1 game"),
            ("export:1", None, "Here is Differo #1"),
            ("next-level:3", None, "level 2"),
        ],
    )
    sql = "SELECT challenger, clock_start FROM matches WHERE status = 'challenge'"
    assert club.sql(sql) == [("white", 900)]


async def test_a_reviews_lines(club, finished):
    """As 1702a6e stored a review. Only move 3 loses, where b2-b5 was better."""
    notes = [[n, -900 if n > 2 else 0, best, "", None] for n, best in enumerate([*WON, ""])]
    notes[2][2:] = "b2-b5", "f7-c7", 0
    club.sql("INSERT INTO reviews VALUES (1, ?)", json.dumps(notes))
    await check(
        club,
        club.ann,
        [
            ("review-line:1:3:b:2", None, "`3.` b2-b5  `4.` f7-c7"),
            ("review-line:1:3:p:1", None, "`3.` e4-a4"),
        ],
    )


async def test_imports(club):
    for moves in ("c2-c3", "b2-b5"):
        await club.say(club.ann, "import", text=f'[Game "Differo"] {moves}')
    assert "2 of 25" in await use(club, club.ann, "imports")
    await club.press(club.ann, await use(club, club.ann, "delete-import", "1"), "Delete it")
    assert played(club) == ["b2-b5"]


async def test_puzzles(club, monkeypatch):
    puzzling.use_small_book(monkeypatch)
    await club.say(club.moderator(), "admin puzzles", channel=club.lobby)
    await check(
        club,
        club.ann,
        [
            ("puzzle:differo", None, "Puzzle: Differo", "win in 2"),
            ("puzzle-step:1.0..:g3-", None, "where g3 goes"),
            ("puzzle-step:1.0..g3-:0", "g3-i5", "You moved g3 to i5"),
            ("puzzle-show:1.0.+.g3-:counts", None, "where g3 goes"),
            ("puzzle-why:1.0..g3-:", None, "Pick a crossed point"),
            ("puzzle-why:1.0..g3-:g5", None, "moves exactly"),
            ("puzzle-hint:1.0..", None, "A winning move"),
            ("puzzle-play:1.0..g3-i5", None, "That keeps the win"),
            ("puzzle-solution:1:2", None, "Black moved h7 to g6"),
            ("daily-puzzle:1", None, "Daily puzzle: Differo"),
        ],
    )


async def test_finished_tournaments(club):
    await club.say(club.ann, "tournament", game="differo", name="Spring")
    for who in (club.ann, club.bo, club.cy):
        await use(club, who, "join:1")
    await use(club, club.ann, "start:1")
    for who in (club.bo, club.cy):
        await use(club, who, "leave:1:1")
    assert "Spring" in await use(club, club.cy, "past-tournaments:0")
    assert "Here are 3 games" in await use(club, club.cy, "download-tournament:1")


async def test_more_settings(club):
    for name, value, words in [
        ("confirm_tapped", "False", "Tapped moves: play at once"),
        ("challenge_pings", "True", "ping me"),
        ("language", "ja", "日本語"),
    ]:
        panel = await use(club, club.ann, f"setting:{name}", value)
        chosen = [
            one["label"] for each in panel.selects for one in each["options"] if one["default"]
        ]
        assert any(words in label for label in chosen), chosen
