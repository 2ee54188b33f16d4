"""The ids on released posts and DMs, spelt out. Games outlive releases, so never edit one.

No test here looks for a control in an answer, since later releases may offer other ones. Each id
is used with arguments that differ from each other, so that a change in their order is noticed.
"""

import pytest

from provoco.features.review import actions as review_actions
from provoco_engine.search.player import Strength
from tests import puzzling

OPENING = ["c2-c3", "f6-f5"]


async def use(club, who, custom_id, value=None, on=None):
    return club.answer(await club.use_id(who, custom_id, value, on))


async def check(club, who, table):
    """Each row is an id, a select's value or None, and words that the answer must have."""
    for custom_id, value, *phrases in table:
        answer = await use(club, who, custom_id, value)
        assert all(phrase in answer for phrase in phrases), (custom_id, answer)


def played(club):
    return [text for (text,) in club.sql("SELECT text FROM moves WHERE number ORDER BY number")]


def endings(club):
    return [ending for (ending,) in club.sql("SELECT ending FROM matches ORDER BY id")]


@pytest.fixture
async def game(club):
    """Game 1, after 2 moves, with the board whose serial is 3. It is ann's turn."""
    game = await club.start()
    await game.play(*OPENING)
    return game


async def test_a_challenge_card(club):
    card, *_ = [await club.challenge(name) for name in ("differo", "impedio", "unmergo")]
    await use(club, club.bo, "accept:1", on=card)
    await use(club, club.bo, "decline:2")
    await use(club, club.ann, "withdraw:3")
    assert endings(club) == [None, "declined", "withdrawn"]
    assert [thread.id for thread in club.lobby.threads] == [card.message.id]

    await use(club, club.cy, "follow:1")
    joining = f"{card.message.id}/thread-members/{club.cy.id}"
    assert any(request.path.endswith(joining) for request in club.env.http_requests)


async def test_a_board(club, game):
    await check(
        club,
        club.ann,
        [
            ("move:1", None, "Your move", "#1"),
            ("choose:1:3:2:b2-b5", None, "b2 to b5", "not played yet"),
            ("more:1", None, "Differo #1"),
            ("look:1", None, "Differo #1", "2 of 2"),
            ("open", "1", "Differo #1"),
        ],
    )
    assert "What will ann play" in await use(club, club.cy, "guess:1")


async def test_an_offer(club, game):
    await club.draw(club.ann, number=1)
    await club.say(club.bo, "takeback", number=1)
    await use(club, club.ann, "refuse:1:2")
    assert "no longer stands" in await use(club, club.ann, "agree:1:2")
    assert played(club) == OPENING

    await club.say(club.ann, "takeback", number=1)
    await use(club, club.bo, "agree:1:3")
    assert played(club) == []


async def test_a_result(club, game, monkeypatch):
    monkeypatch.setattr(review_actions, "REVIEW", Strength(nodes=100))
    await game.resign(club.ann)
    assert "stood better" in (await use(club, club.cy, "review:1:0")).files[0].description
    await use(club, club.ann, "rematch:1")
    assert endings(club) == ["resignation", None]


async def test_a_shared_line(club, game):
    viewer = await club.press(club.cy, game.last, "Look")
    line = await club.tap(club.cy, await club.press(club.cy, viewer, "Try a move"), "b2-b5")
    await club.cy.click(line.message, label="Share")
    assert "b2-b5" in club.answer(await club.use_id(club.bo, "shared:1", on=game.last))


async def test_things_to_do(club, monkeypatch):
    puzzling.use_small_book(monkeypatch)
    await club.say(club.moderator(), "admin puzzles", channel=club.lobby)
    await check(
        club,
        club.cy,
        [
            ("rules:impedio:0", None, "Impedio", "Page 1 "),
            ("puzzle:differo", None, "Puzzle: Differo"),
            ("daily-puzzle:1", None, "Daily puzzle: Differo"),
            ("practice:unmergo", None, "Your move in Unmergo"),
        ],
    )
    for wanted in (1, 0):
        await use(club, club.cy, f"challenge-pings:{wanted}")
        assert len(club.sql("SELECT * FROM challenge_pings")) == wanted


async def test_a_ladder(club):
    for game in ("differo", "impedio"):
        await club.say(club.ann, "ladder", game=game)
    for custom_id, members in [("join-ladder:2", [(2,)]), ("leave-ladder:2", [])]:
        await use(club, club.cy, custom_id)
        sql = "SELECT ladder_id FROM ladder_members JOIN players ON id = player_id WHERE name = ?"
        assert club.sql(sql, "cy") == members
    games = await use(club, club.cy, "competition-games:ladder:2:0")
    assert "Impedio ladder" in await club.press(club.cy, games, "Ladder")


async def test_the_crowds_game(club):
    await use(club, club.ann, "start-crowd:differo:12")
    assert club.sql("SELECT game, voting_hours FROM matches") == [("differo", 12)]
    [(serial,)] = club.sql("SELECT serial FROM matches")
    await check(club, club.cy, [("vote:1", None, "Differo #1"), ("crowd", None, "Differo #1")])
    await use(club, club.cy, f"vote-for:1:{serial}:b2-b5")
    assert club.sql("SELECT move FROM guesses") == [("b2-b5",)]
    await use(club, club.bo, "ping-me:1:1")
    assert club.sql("SELECT name FROM followers JOIN players ON id = player_id") == [("bo",)]


async def test_a_tournament(club):
    def state():
        [row] = club.sql(
            "SELECT stage, count(*), sum(withdrawn) FROM tournaments, entrants"
            " WHERE tournaments.id = 2 AND tournament_id = 2"
        )
        return row

    for name in ("Spring", "Autumn"):
        await club.say(club.ann, "tournament", game="differo", name=name)
    di = club.moderator()
    for who, custom_id, expected in [
        (club.ann, "join:2", ("open", 1, 0)),
        (club.bo, "join:2", ("open", 2, 0)),
        (club.cy, "join:2", ("open", 3, 0)),
        (di, "join:2", ("open", 4, 0)),
        (di, "leave:2:0", ("open", 3, 0)),
        (club.ann, "start:2", ("open", 3, 0)),  # It only asks.
        (club.ann, "start-now:2", ("running", 3, 0)),
        (club.cy, "leave:2:0", ("running", 3, 0)),  # A 0 only asks, once there is a cost.
        (club.cy, "leave:2:1", ("running", 3, 1)),
        (di, "call-off:2:0", ("running", 3, 1)),
        (di, "call-off:2:1", ("cancelled", 3, 1)),
    ]:
        await use(club, who, custom_id)
        assert state() == expected, custom_id
    assert "cy forfeited" in await use(club, club.cy, "competition-games:tournament:2:0")


async def test_a_tournaments_other_buttons(club):
    await club.say(club.ann, "tournament", game="differo", name="Spring")
    for who in (club.ann, club.bo, club.cy):
        await use(club, who, "join:1")
    assert "bo" in (await use(club, club.ann, "entrants:1")).options
    await club.yes(club.ann, await use(club, club.ann, "start:1"))
    for who in (club.bo, club.cy):
        await use(club, who, "leave:1:1")
    assert "Here are 3 games" in await use(club, club.cy, "download-tournament:1")


@pytest.mark.parametrize("custom_id", ["pick:m.1.3.2.:0", "puzzle-step:1.0..:g3-", "back:1.0.."])
async def test_a_private_panel_from_an_earlier_release_has_a_way_on(club, custom_id):
    answer = await use(club, club.ann, custom_id)
    assert "out of date" in answer and "My games" in answer.buttons
