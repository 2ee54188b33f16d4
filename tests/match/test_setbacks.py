"""One bad row, in any table that is a schedule, and a system date that was wrong for a while."""

import logging

import pytest

from provoco.base.rules.times import DAY
from provoco.base.store import erasure
from tests import puzzling
from tests.competing import propose


def errors(caplog):
    """Takes them out of the log, where they would fail the test."""
    found = [each.getMessage() for each in caplog.records if each.levelno >= logging.ERROR]
    caplog.clear()
    return found


@pytest.mark.parametrize(
    ("topic", "kind", "details"),
    [
        ("match", "gift", "not JSON"),
        ("match", "gift", '{"from the future": 1}'),
        ("match", "unheard of", "{}"),
        ("unheard of", "card", "{}"),
    ],
)
async def test_an_unreadable_post_holds_up_no_other(club, caplog, topic, kind, details):
    game = await club.start()
    sql = "INSERT INTO outbox (id, topic, subject_id, kind, details, lane, due_at) VALUES"
    club.sql(f"{sql} (99, ?, 1, ?, ?, 0, 0)", topic, kind, details)
    await game.play("c2-c3")
    await club.let_pass(hours=1)
    await game.play("f6-f5")
    assert len(game.posts) == 3
    assert errors(caplog) == ["Row 99 of the outbox can't be handled"]
    assert "Row 99" in await club.health()
    club.sql("DELETE FROM outbox WHERE id = 99")
    assert await club.health() is None


async def test_a_post_that_keeps_failing_is_logged_once_and_shows_in_health(club, caplog):
    game = await club.start()
    path = f"/channels/{game.channel.id}/messages"
    club.env.inject_error("POST", path, status=503, times=5)
    await game.play("c2-c3")
    await club.let_pass(seconds=20)
    assert "has taken no post" in await club.health()
    await club.let_pass(seconds=60)
    assert caplog.text.count("has taken no post") == 1
    assert await club.health() is None and len(game.posts) == 2


async def test_an_unreadable_tournament_waits_to_be_mended_and_others_start(club, caplog):
    for name in ("Cup", "Plate"):
        await propose(club, club.ann, game="differo", name=name, starts="1 hour")
    club.sql("UPDATE tournaments SET pairings = 'not JSON' WHERE id = 1")
    await club.let_pass(hours=3)
    assert club.sql("SELECT stage FROM tournaments") == [("open",), ("cancelled",)]
    assert errors(caplog) == ["Tournament 1 can't be advanced"]
    assert "Tournament 1" in await club.health()
    club.sql("UPDATE tournaments SET pairings = '[]' WHERE id = 1")
    await club.let_pass(seconds=601)
    assert club.sql("SELECT stage FROM tournaments") == [("cancelled",)] * 2
    assert await club.health() is None


async def test_one_servers_daily_puzzle_holds_up_no_others(club, caplog, monkeypatch):
    puzzling.use_small_book(monkeypatch)
    club.sql("INSERT INTO daily_schedules VALUES (7, 7, NULL, 0, 0, 0)")
    club.sql(
        "CREATE TRIGGER fault BEFORE INSERT ON daily_posts WHEN new.guild_id = 7"
        " BEGIN SELECT raise(ABORT, 'broken'); END"
    )
    await club.say(club.moderator(), "admin puzzles", channel=club.lobby)
    await club.let_pass(hours=1)
    assert club.saying("Daily puzzle 1")
    assert errors(caplog) == ["Server 7's daily puzzle can't be queued"]
    assert "Server 7" in await club.health()


async def test_one_server_that_cannot_be_erased_keeps_no_other(club, caplog, monkeypatch):
    erase = erasure.erase_server
    monkeypatch.setattr(erasure, "erase_server", lambda db, each: erase(db, each or 1 / 0))
    club.sql("INSERT INTO servers (guild_id, removed_at) VALUES (0, 1), (8, 2)")
    await club.restart()
    await club.let_pass(hours=1)
    assert club.sql("SELECT guild_id FROM servers WHERE removed_at") == [(0,)]
    assert errors(caplog) == ["Server 0 can't be erased"]


async def test_one_practice_game_that_cannot_go_on_keeps_no_other_waiting(club, caplog):
    for who in (club.ann, club.bo):
        await club.say(who, "practice", game="differo", colour="white", level=1)
    club.sql("UPDATE matches SET white_id = black_id, black_id = white_id, challenger = 'black'")
    club.sql("UPDATE matches SET level = 99 WHERE id = 1")
    await club.restart()
    await club.let_pass(hours=1)
    assert club.sql("SELECT moves_played FROM matches") == [(0,), (1,)]
    assert errors(caplog) == ["The computer can't move in game #1"]


async def test_an_unreadable_game_is_logged_once(club, caplog):
    await club.start(clock="10m+0")
    club.sql("UPDATE matches SET position = 'nonsense'")
    await club.let_pass(hours=2)
    assert errors(caplog) == ["Game #1 can't take a move, and is held"]
    assert "Game #1" in await club.health()


@pytest.fixture
def date_is_fast(club):
    """Call it with how fast."""
    uptime = club.env.bot.host.uptime
    wall = uptime._wall
    return lambda seconds: setattr(uptime, "_wall", lambda: wall() + seconds)


@pytest.mark.parametrize("club", [{"heartbeat": 3600}], indirect=True)
async def test_a_date_that_was_a_year_fast_silences_nothing(
    daily_backups, club, date_is_fast, monkeypatch
):
    puzzling.use_small_book(monkeypatch)
    await club.say(club.moderator(), "admin puzzles", channel=club.lobby)
    await club.choose_setting(
        club.bo, "Open challenges on this server: ping me, at most once a day"
    )
    date_is_fast(365 * DAY)
    await club.say(club.ann, "challenge", game="differo")
    await club.let_pass(hours=25)
    date_is_fast(0)
    posts, backups = (
        len(club.sql("SELECT id FROM daily_posts WHERE message_id")),
        club.path.with_name("backups"),
    )
    assert list(backups.glob("*.2027-*"))
    await club.let_pass(days=3)
    assert len(club.sql("SELECT id FROM daily_posts WHERE message_id")) == posts + 3
    await club.say(club.cy, "challenge", game="impedio")
    assert len(club.saying("looking for a game")) == 2 and not list(backups.glob("*.2027-*"))
