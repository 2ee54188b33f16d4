"""A review tells the game that was played, and so does one sentence of its result."""

import json
import re

import pytest

import provoco_engine as engine
from provoco.base.runtime import workers
from provoco.features.review import actions as review_actions
from provoco.features.review.rules.opinions import Opinion
from provoco.features.review.rules.reasons import reason_for, win_allowed
from provoco.features.review.rules.story import Moment
from provoco.match.actions import computer
from provoco.render import graph
from provoco_engine.facts import facts_of
from provoco_engine.moves import after_passes, latest_real_move, whole_moves
from provoco_engine.search.player import Strength, think
from provoco_engine.search.scores import WIN
from tests.chat.test_one_persons_load import hold
from tests.features.review.test_study import NO_HELP, QUIET, resigned, store_review
from tests.games import FUJIIS, club_game

IGNORED_THREAT = (
    "e2-a2 d7-g7 f3-c3 h8-h5 b3-b6 f7-f5 a2-e2 g8-d8 d2-e3 h7-f7 d4-e5 f5-f2 b2-b5 f2-e1"
)
TURNED = r"The game turned bo's way at move (\d+)"


@pytest.fixture(autouse=True)
def quick_thinking(club, monkeypatch):
    for module, budget in [(computer, "HINT"), (review_actions, "REVIEW")]:
        monkeypatch.setattr(module, budget, Strength(nodes=2000, varies=False))


async def review_of(club, game, moves, tags=""):
    viewer = await club.say(club.cy, "import", text=f'[Game "{game}"] {tags} {moves}')
    return await club.press(club.cy, viewer, "Review")


def findings(overview):
    return dict(re.findall(r"^- \*\*Move (\d+)(.*)", overview.text, re.MULTILINE))


async def test_an_ignored_threat_is_named_with_a_move_that_stops_it(club):
    overview = await review_of(club, "Differo", IGNORED_THREAT)
    told = findings(overview)
    assert re.search(
        r"Black threatened to win at e1\. \*\*(d3-g3|c4-h4)\*\* would have stopped", told["13"]
    )
    assert min(map(int, told)) > 4 and "Black wins: Black reached the far row" in overview
    played, better = (await club.press(club.cy, overview, "Move 13")).files
    assert "Played: b2-b5" in played.description and "Better: " in better.description


async def test_the_last_page_shows_how_the_game_ended(club):
    overview = await review_of(club, "Differo", IGNORED_THREAT)
    page = await club.press(club.cy, await club.press(club.cy, overview, "Move 13"), "How it ended")
    assert "went to f5 (move 6), f2 (move 12) and e1 (move 14)" in page and "Tip:" in page
    before, last = (each.description for each in page.files)
    assert "f2" in before and "Black to move" in before and "Black wins" in last
    assert page.buttons == ["Graph", "Look"]


@pytest.mark.parametrize("name", FUJIIS)
async def test_the_last_page_waits_while_people_are_playing_what_it_tells_of(club, name):
    moves = club_game(name, 410, level=1)
    overview = await review_of(club, name, " ".join(moves))
    game = await club.start(name)
    last, _ = latest_real_move(moves, len(moves))
    await game.play(*moves[: last - 1])
    assert NO_HELP in await club.press(club.cy, overview, "How it ended")
    await game.resign(club.ann)
    assert "Tip:" in await club.press(club.cy, overview, "How it ended")


async def test_a_game_that_did_not_end_on_the_board_has_no_such_page(club):
    overview = await club.press(club.ann, (await resigned(club)).last, "Review")
    assert "Look" in overview.buttons and "How it ended" not in overview.buttons
    assert "Review of" in await club.press_id(club.ann, overview, "how-it-ended:1")


@pytest.mark.parametrize("game", FUJIIS)
@pytest.mark.parametrize("seed", range(2))
async def test_an_overview_is_short_and_agrees_with_its_graph(club, game, seed, monkeypatch):
    # A whole game has to be reviewed in time where the search isn't compiled.
    monkeypatch.setattr(review_actions, "REVIEW", Strength(nodes=500, varies=False))
    names = f'[White "{"w" * 32}"] [Black "{"b" * 32}"]'
    overview = await review_of(club, game, " ".join(club_game(game, seed, level=1)), names)
    [(stored,)] = club.sql("SELECT notes FROM reviews")
    opinions, told = [Opinion(*each) for each in json.loads(stored)], findings(overview)
    assert len(overview.text) < 600 and 1 <= len(told) <= 3
    for number, words in told.items():
        if fall := re.search(r"took (\w+)'s chances from (\d+)% to (\d+)%", words):
            for at, percent in (int(number) - 1, fall[2]), (int(number), fall[3]):
                assert (
                    abs(100 * opinions[at].chances(engine.Side(fall[1].lower())) - int(percent))
                    <= 1
                )
        page = await club.press(club.cy, overview, f"Move {number}")
        assert len(page.files) == 2 and page.text.startswith(f"**Move {number}")
        harm, cure = words.partition(":** ")[2].split(". ")
        assert f"❌ {harm}." in page and f"✅ {cure}" in page
        overview = await club.press(club.cy, page, "Graph")


LOST = 9 - WIN


@pytest.mark.parametrize(
    ("scores", "labels"),
    [
        ([0, -300, 0, -300, *[-300] * 3, *[-900] * 4], {"7": ""}),
        ([0] * 5 + [-100] * 2 + [-900] * 4, {"5": "", "7": "turning point"}),
        ([0] * 3 + [LOST] * 8, {"3": "last chance"}),
        (
            [0] * 5 + [-900, 0] + [-300] * 2 + [LOST] * 2,
            {"5": "which went unpunished", "7": "turning point", "9": "last chance"},
        ),
        ([0] * 5 + [LOST, -900, *[-900] * 4], {"5": "turning point"}),
        ([0] * 5 + [-900] * 4 + [LOST] * 2, {"5": "turning point"}),
        ([900] * 5 + [100] * 6, {"5": ""}),
    ],
    ids=[
        "the opening is spared, and a game that is all but lost doesn't turn",
        "one that is still open does",
        "unless it loses",
        "since last level",
        "let off",
        "no chance is left to be the last",
        "a lead that only shrinks leaves nothing to punish",
    ],
)
async def test_which_moves_are_blamed(club, scores, labels):
    game = await resigned(club)
    store_review(club, scores)
    told = findings(await club.press(club.ann, game.last, "Review"))
    assert {
        number: re.sub("^, (the )?", "", words.split(":")[0]) for number, words in told.items()
    } == labels


async def test_players_are_shown_their_own_mistakes_and_an_onlooker_the_losers(club):
    game = await resigned(club)
    store_review(club, [0] * 5 + [-900, *[20] * 5])
    for reader, blamed in (club.ann, "5"), (club.bo, "6"), (club.cy, "5"):
        assert list(findings(await club.press(reader, game.last, "Review"))) == [blamed]


@pytest.mark.parametrize(
    ("before", "words"),
    [
        (-200, "would have kept White's chances at 27%."),
        (900, "would have kept White's chances at 99%."),
        (-LOST, "was a forced win for White."),
    ],
)
async def test_a_last_chance_says_how_good_it_was_and_names_the_answer(club, before, words):
    game = await resigned(club)
    store_review(club, [before] * 7 + [LOST] * 4)
    page = await club.press(club.ann, await club.press(club.ann, game.last, "Review"), "Move 7")
    answer = re.search(r"❌ e3-b3 .*Black could answer (\S+)\.", page.text)[1]
    assert words in page.text.split("✅")[1]
    assert "Played: e3-b3" in page.files[0].description and answer not in page.files[0].description


@pytest.mark.parametrize(
    ("number", "sign", "reason"),
    [(10, "❌", "White threatens to win at e9."), (14, "✅", "Black threatens to win at a1.")],
)
async def test_a_reason_stands_with_the_move_that_it_is_true_of(club, number, sign, reason):
    overview = await review_of(club, "Differo", " ".join(club_game("differo", 410, level=1)))
    page = await club.press(club.cy, overview, f"Move {number}")
    assert [line[0] for line in page.text.splitlines() if reason in line] == [sign]
    assert ("Played: d7-g7 → e5-e7" in page.files[0].description) == (sign == "❌")


async def test_a_forced_pass_is_no_answer(club):
    board = "bwwww/wwbbww/b.bwwwb/bwwbwwbw/wbbw.b.bb/.w.wbwww/bwbb.bb/wwwbbw/bbbbb black"
    overview = await review_of(club, "Unmergo", "e3,skip pass pass", f'[Position "{board}"]')
    page = await club.press(club.cy, overview, "Move 1")
    assert "was a forced win for Black" in page and "answer" not in page


async def test_a_win_that_the_move_itself_allowed_is_drawn_and_blamed_on_no_threat(club):
    moves = club_game("unmergo", 311, level=1)
    overview = await review_of(club, "Unmergo", " ".join(moves))
    assert "threatened" not in overview and "Move 56" not in overview.buttons
    page = await club.press(club.cy, overview, "Move 54")
    win = re.search(r"White could win with (\S+)\.", page.text)[1]
    assert f"Played: {moves[53]} → {win}" in page.files[0].description
    assert f"{win}. That would end the game: " in page


async def test_a_threat_ignored_in_a_lost_game_is_no_second_chance(club):
    await review_of(club, "Differo", IGNORED_THREAT)
    [(stored,)] = club.sql("SELECT notes FROM reviews")
    notes = [[number, 0 if number < 11 else LOST, best] for number, _, best in json.loads(stored)]
    club.sql("UPDATE reviews SET notes = ?", json.dumps(notes))
    told = findings(await club.press(club.cy, await club.say(club.cy, "board", number=1), "Review"))
    assert "last chance" in told["11"] and told["13"].endswith("stopped that, if only for now.")


async def test_giving_away_a_forced_win_is_told(club):
    game = await resigned(club)
    store_review(club, [WIN - 9] * 5 + [250] * 6)
    assert "was a forced win" in findings(await club.press(club.ann, game.last, "Review"))["5"]


async def test_advice_gives_three_different_moves_and_the_best_first(club):
    viewer = await club.say(club.cy, "import", text='[Game "Differo"] b3-b6 d7-g7')
    panel = await club.press(club.cy, viewer, "Try a move")
    advice = (await club.press(club.cy, panel, "Ask the computer")).text.splitlines()[-1]
    assert len(set(re.findall(r"\*\*(\S+)\*\*", advice))) == 3
    second, third = map(int, re.findall(r"\((\d+)% for White\)", advice))
    assert second >= third


def wins_at_once(position):
    ends = (
        after_passes(each.after).outcome for each in whole_moves(position) if each.text != "pass"
    )
    return any(end and end.winner is position.turn for end in ends)


@pytest.mark.parametrize("game", FUJIIS)
def test_a_reason_is_true_of_one_move_and_false_of_the_other(game):
    def does(position, move, fact):
        return any(
            (each.kind, each.favours) == (fact.kind, fact.favours)
            for each in facts_of(position, move)
        )

    given = set()
    for seed in range(2 if game == "unmergo" else 8):
        position = engine.start(game)
        for played in club_game(game, seed, level=1):
            start, position = position, position.play(played)
            if position.outcome or len(start.legal_steps()) > 25 + 50 * (game == "impedio"):
                continue
            better, reply = (
                think(each, Strength(nodes=2000), seed).move for each in (start, position)
            )
            moment = Moment(Opinion(0, 0, better), Opinion(1, 0, reply), start.turn, played)
            other = start.play(better)
            if win_allowed(moment, start):
                assert wins_at_once(position) and not wins_at_once(other)
            if reason := reason_for(moment, start):
                fact, is_of_better = reason.fact, reason.line == (better,)
                given.add(is_of_better)
                assert (fact.favours is start.turn) == is_of_better
                if is_of_better:
                    assert fact in facts_of(start, better) and not does(start, played, fact)
                elif reason.line == (played, reply):
                    assert fact in facts_of(position, reply)
                    assert not any(does(other, each.text, fact) for each in whole_moves(other))
                else:
                    assert fact in facts_of(start, played) and not does(start, better, fact)
    assert given == {True, False}


@pytest.mark.parametrize("wanted", [[118, 118, 119], [400, 405, 410], [670, 674, 678]])
def test_a_graphs_labels_never_overlap(wanted):
    first, second, third = graph.spread(wanted)
    assert graph.LEFT <= first <= second - 48 <= third - 96 and third <= graph.RIGHT


async def test_a_result_comes_first_and_then_says_where_the_game_turned(club, monkeypatch):
    game, release = await club.start(), hold(club, monkeypatch, workers.Workers, "run")
    await game.play(*IGNORED_THREAT.split())
    assert "bo wins" in game.last and "turned" not in game.last
    await (await club.start()).play("c2-c3")
    await release()
    number = re.search(TURNED, game.last.text)[1]
    assert len(game.last.files) == 2
    monkeypatch.setattr(workers, "MOST_WAITING", 0)
    assert re.match(", the", findings(await club.press(club.cy, game.last, "Review"))[number])
    await club.press(
        di := club.moderator(), await club.say(di, "admin annul", number=1), "Annul game"
    )
    assert "annulled" in game.last and "turned" not in game.last


async def test_with_commentary_off_it_does_not(club):
    game = await club.start(commentary=False)
    await game.play(*IGNORED_THREAT.split())
    assert len(game.last.files) == 2 and "turned" not in game.last
    assert not club.sql("SELECT 1 FROM reviews")


async def test_nor_while_people_are_playing_the_position_at_which_it_turned(club):
    first, moves = await club.start(), IGNORED_THREAT.split()
    await first.play(*moves)
    await (await club.start()).play(*moves[: int(re.search(TURNED, first.last.text)[1]) - 1])
    again = await club.start()
    await again.play(*moves)
    assert len(again.last.files) == 2 and "turned" not in again.last


async def test_a_backlog_of_endings_is_not_reviewed(club, monkeypatch):
    games = [await club.start() for _ in range(2)]
    release = hold(club, monkeypatch, workers.Workers, "run")
    for game in games:
        await game.play(*QUIET[:8])
        await game.resign(club.ann)
    await club.let_pass(seconds=61)
    await release()
    assert club.sql("SELECT match_id FROM reviews") == [(1,)] and len(games[1].last.files) == 2
