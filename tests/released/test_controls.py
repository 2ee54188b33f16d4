"""The ids on released messages, spelt out. Those messages stay on Discord, so never edit an id.

No test here looks for a control in an answer, since later releases may offer other ones. Each id
is used with arguments that differ from each other, so that a change in their order is noticed.
"""

import json

import pytest

from provoco.core.players import Settings
from provoco.host import computer
from provoco.store.settings import read_settings
from provoco_engine.search.player import Strength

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


async def test_making_a_move(club, game):
    await check(
        club,
        club.ann,
        [
            ("move:1", None, "Your move", "#1"),
            ("more:1", None, "Differo #1"),
            ("pick:m.1.3.2.:0", "b2-", "where b2 goes"),
            ("pick:m.1.3.2.b2-:0", "b2-b5", "b2 to b5", "not played"),
            ("back:m.1.3.2.b2-b5", None, "where b2 goes"),
            ("confirm:m.1.2.1.f6-f5", None, "moved on"),
        ],
    )
    assert played(club) == OPENING
    await use(club, club.ann, "confirm:m.1.3.2.b2-b5")
    assert played(club) == [*OPENING, "b2-b5"]


async def test_a_move_of_two_steps(club):
    await (await club.start("unmergo")).play("e5", "d3,skip")
    await check(
        club,
        club.ann,
        [
            ("pick:m.1.3.2.:1", "c3", "placed c3"),
            ("step:m.1.3.2.c3:skip", None, "placed c3", "Confirm"),
            ("pick:m.1.3.2.c3,d3-:0", "d3-d4", "d3 to d4"),
        ],
    )
    await use(club, club.ann, "confirm:m.1.3.2.c3,skip")
    assert played(club)[-1] == "c3,skip"


async def test_looking_through_a_game(club, game):
    long_line = ",".join(["b3-e3", "d7-g7", "e3-b3", "g7-d7"] * 3)
    club.sql("INSERT INTO lines VALUES ('6486b8dac9cbeee225c5', ?, 2e9)", long_line)
    await check(
        club,
        club.cy,
        [
            ("look:1", None, "Differo #1", "2 of 2"),
            ("open", "1", "Differo #1", "2 of 2"),
            ("view:1:2:N", None, "2 of 2"),
            *((f"view:1:0:{tag}", None, "0 of 2") for tag in "FBLS"),
            ("moves:1:0", None, "moves of", *OPENING),
            ("try:t.1.3.2.", None, "Trying", "White"),
            ("pick:t.1.3.0.b2-:0", "b2-b5", "Trying", "b2-b5"),
            ("back:t.1.3.0.#6486b8dac9cbeee225c5", None, "Trying", "where g7 goes"),
        ],
    )
    await club.use_id(club.cy, "share:t.1.3.2.b2-b5")
    assert "shares" in club.last(club.lobby) and "b2-b5" in club.last(club.lobby)
    assert played(club) == OPENING


async def test_planning(club, game):
    await game.play("b2-b5")
    await check(
        club,
        club.ann,
        [
            ("plan:1", None, "Planning"),
            ("pick:p.1.4.3.g8-:0", "g8-g7", "Planning", "g8-g7"),
            ("save-plan:p.1.4.3.g8-g7,b3-b6", None, "Your plans", "b3-b6"),
            ("plans:1", None, "Your plans", "b3-b6"),
        ],
    )
    left = await use(club, club.ann, "delete-plan:1", "54302794")
    assert "Your plans" in left and "b3-b6" not in left


async def test_offers(club, game):
    await use(club, club.ann, "draw:1")
    assert game.saying("offers a draw")
    await use(club, club.bo, "takeback:1")
    await use(club, club.ann, "refuse:1:2")
    assert "no longer stands" in await use(club, club.ann, "agree:1:2")
    assert played(club) == OPENING

    await use(club, club.ann, "takeback:1")
    await use(club, club.bo, "agree:1:3")
    assert played(club) == []


async def test_giving_time_resigning_and_a_rematch(club, game):
    [(before,)] = club.sql("SELECT black_left FROM matches")
    await use(club, club.ann, "give-time:1")
    assert club.sql("SELECT black_left FROM matches") == [(before + 86400,)]

    await check(
        club, club.ann, [("resign:1", None, "Resign", "#1"), ("resign-now:1:2", None, "moved on")]
    )
    assert endings(club) == [None]
    await use(club, club.ann, "resign-now:1:3")
    await use(club, club.ann, "rematch:1")
    assert endings(club) == ["resignation", None]


async def test_continuing_in_another_channel(club, game):
    club.env.backend.delete_channel(game.channel.id)
    await club.env.settle()
    await use(club, club.ann, "continue:1")
    [thread] = club.lobby.threads
    assert thread.id != game.channel.id and "Differo #1" in club.last(thread)


async def test_going_from_game_to_game(club):
    await club.start()
    await club.start("impedio")
    await check(
        club,
        club.ann,
        [
            ("next-game:0", None, "Your move", "Differo #1"),
            ("next-game:1", None, "Your move", "Impedio #2"),
        ],
    )


async def test_the_pages_of_lists(club):
    rivals = [club.ann, *(club.member(f"rival{number}") for number in range(10))]
    for rival in rivals:
        await club.say(rival, "challenge", game="differo", opponent=club.bo)
    # bo is player 2, and has eleven challenges at ten to a page.
    for first, second in [("games:2:0", "games:2:1"), ("watch:0", "watch:1")]:
        pages = [await use(club, club.bo, custom_id) for custom_id in (first, second)]
        assert [page.text.count("Differo #") for page in pages] == [10, 1]


async def test_a_review(club, game):
    await game.play("b2-b5")
    await game.resign(club.ann)
    # A stored review in which move 3 loses, so that this doesn't depend on what the search finds.
    notes = [[0, 0, "c2-c3"], [1, 0, "f6-f5"], [2, 0, "d2-a2"], [3, -999999, "g8-g7"]]
    club.sql("INSERT INTO reviews VALUES (1, ?)", json.dumps(notes))
    for custom_id, picture in [("review:1:0", "stood better"), ("review:1:3", "Better: d2-a2")]:
        assert picture in (await use(club, club.cy, custom_id)).files[0].description


async def test_practice(club, monkeypatch):
    monkeypatch.setattr(computer, "HINT", Strength(nodes=300))
    await club.say(club.ann, "practice", game="differo", colour="white", level=1)
    assert "I'd play" in await use(club, club.ann, "hint:1")
    await use(club, club.ann, "resign-now:1:1")
    await use(club, club.ann, "play-again:1")
    assert club.sql("SELECT game, level, black_id FROM matches WHERE id = 2") == [("differo", 1, 1)]


async def test_the_rules(club):
    await check(
        club,
        club.cy,
        [
            ("rules:impedio:0", None, "Impedio", "Page 1 "),
            ("rules:unmergo:2", None, "Unmergo", "Page 3 "),
            ("solve:differo:4::0", "e7-", "where e7 goes"),
            ("solve:differo:4:e7-:0", "e7-e9", "That's it"),
            ("solve:differo:4:e7-:Back", None, "where e7 goes"),
            ("solve:differo:4::Try again", None, "Win in one move", "Pick"),
            # This tag was the button's label, and is all that tells giving up from solving.
            ("solve:differo:4:e7-e9:Show me", None, "One answer", "e7-e9"),
        ],
    )


async def test_ratings(club):
    await club.beat(club.ann, club.bo)
    await check(
        club,
        club.cy,
        [
            ("leaderboard:differo:0:page", None, "Differo ratings", "ann", "bo"),
            ("leaderboard:impedio:0:game", None, "Impedio ratings"),
        ],
    )
    profile = await use(club, club.cy, "profile:2:differo")
    assert "bo" in profile.text.splitlines()[0] and profile.files
    assert not (await use(club, club.cy, "profile:2:impedio")).files


async def test_every_setting(club, game):
    for name, values in {
        "theme": ["high-contrast", "dark", "light"],
        "bottom": ["black", "mine", "white"],
        "pings": ["dm", "off", "thread"],
        "confirm_typed": [True, False],
        "text_board": [True, False],
        "auto_vacation": [True, False],
        "takes_challenges": [False, True],
    }.items():
        for value in values:
            await use(club, club.ann, f"setting:{name}", str(value))
            [(stored,)] = club.sql("SELECT settings FROM players WHERE name = 'ann'")
            assert getattr(read_settings(Settings, stored), name) == value


async def test_vacation_blocks_and_erasure(club):
    await club.say(club.ann, "block", player=club.bo)
    await check(
        club, club.ann, [("vacation:1", None, "You're on vacation"), ("vacation:0", None, "left")]
    )
    [(blocked,)] = club.sql("SELECT id FROM players WHERE name = 'bo'")
    assert club.sql("SELECT * FROM blocks")
    await use(club, club.ann, "unblock:0", str(blocked))
    assert not club.sql("SELECT * FROM blocks")

    await use(club, club.ann, "forget-me")
    assert not club.sql("SELECT * FROM players WHERE user_id = ?", club.ann.id)


async def test_rulings(club):
    await club.start()
    await club.start("impedio")
    di = club.moderator()
    await use(club, di, "ruling:1:end")
    await use(club, di, "ruling:2:annul")
    assert endings(club) == ["moderator", "annulled"]


async def test_a_tournament(club):
    def state():
        [row] = club.sql(
            "SELECT stage, count(*), sum(withdrawn) FROM tournaments, entrants"
            " WHERE tournaments.id = 2 AND tournament_id = 2"
        )
        return row

    for name in ("Spring", "Autumn"):
        await club.say(club.ann, "tournament", game="differo", name=name)
    assert "Autumn" in await use(club, club.cy, "tournament", "2")
    di = club.moderator()
    for who, custom_id, expected in [
        (club.ann, "join:2", ("open", 1, 0)),
        (club.bo, "join:2", ("open", 2, 0)),
        (club.cy, "join:2", ("open", 3, 0)),
        (di, "join:2", ("open", 4, 0)),
        (di, "leave:2:0", ("open", 3, 0)),
        (club.ann, "start:2", ("running", 3, 0)),
        (club.cy, "leave:2:0", ("running", 3, 0)),  # A 0 only asks, once there is a cost.
        (club.cy, "leave:2:1", ("running", 3, 1)),
        (di, "call-off:2:0", ("running", 3, 1)),
        (di, "call-off:2:1", ("cancelled", 3, 1)),
    ]:
        await use(club, who, custom_id)
        assert state() == expected, custom_id
