"""A clock runs only while there is evidence that its player could have moved."""

import asyncio
import logging
import sqlite3
from contextlib import closing
from pathlib import Path
from types import SimpleNamespace

import pytest

from provoco.base.store import database
from provoco.match.actions import play

pytestmark = [
    pytest.mark.parametrize("club", [{"heartbeat": 30}], indirect=True),
    pytest.mark.usefixtures("real_threads"),
]


@pytest.fixture
async def game(club):
    game = await club.start(clock="2m+0")
    await game.play("c2-c3", "f6-f5")
    return game


async def still_loses_if_silent(club, game):
    assert "ran out of time" not in game.last
    await club.let_pass(seconds=600)
    assert "ann ran out of time" in game.last and await club.health() is None


@pytest.mark.parametrize("status", [503, 429])
async def test_no_game_is_lost_while_every_request_fails(club, game, status):
    await club.let_pass(seconds=100)
    club.env.inject_error("*", "*", status=status, times=None)
    await club.let_pass(seconds=600)
    assert "Discord's API" in await club.health()
    club.env.backend.faults.clear()
    await club.let_pass(seconds=30)
    await still_loses_if_silent(club, game)


async def test_a_move_that_cannot_be_opened_stops_the_clocks_until_one_can(club, game):
    await club.let_pass(seconds=100)
    club.env.inject_error("*", "/interactions/*", status=503, times=None)
    await club.ann.click(game.last.message, label="Move")
    await club.let_pass(seconds=240)
    club.env.backend.faults.clear()
    assert "**ann** · 20 seconds" in await game.look()
    await still_loses_if_silent(club, game)


async def test_a_late_move_is_in_time_if_the_last_seconds_cannot_be_proven(club, game):
    await club.let_pass(seconds=15)
    await game.play("b2-b5", "g8-g7")
    await club.let_pass(seconds=100)
    club.env.inject_error("GET", "/users/@me", status=503, times=None)
    await club.let_pass(seconds=6)
    await game.play("b3-b6")
    assert club.sql("SELECT moves_played FROM matches") == [(5,)]


async def test_a_resend_does_not_forfeit_a_move_that_is_on_its_way(club, game, monkeypatch):
    gate, real = asyncio.Event(), play.move

    async def slow(*arguments):
        monkeypatch.setattr(play, "move", real)
        await club.env.external_wait(gate.wait(), reason="slow")
        return await real(*arguments)

    monkeypatch.setattr(play, "move", slow)
    await club.let_pass(seconds=116)
    await club.ann.slash(game.channel, "move", move="b2-b5")
    await club.let_pass(seconds=9)
    await club.say(club.ann, "move", game.channel, move="b2-b5")
    gate.set()
    await club.env.settle()
    assert "Move 3" in game.last and "**ann** · 4 seconds" in game.last


async def test_a_disk_with_room_for_a_heartbeat_but_not_a_move_stops_the_clocks(club, game):
    writer = club.env.bot.host.database._writer
    await writer.executescript("VACUUM; PRAGMA max_page_count = 1")
    await club.let_pass(seconds=600)
    assert "the database" in await club.health()
    await writer.executescript("PRAGMA max_page_count = 100000")
    await club.let_pass(seconds=30)
    assert "**ann** · 1 minute" in await game.look()
    await still_loses_if_silent(club, game)


@pytest.mark.parametrize("tries_to_move", [True, False])
async def test_a_damaged_page_holds_its_game_until_it_is_mended(club, game, caplog, tries_to_move):
    async def replace_page(content):
        await club.stop()
        with club.path.open("r+b") as file:
            file.seek((page - 1) * 4096)
            was = file.read(4096)
            file.seek((page - 1) * 4096)
            file.write(content)
        await club.restart()
        return was

    [(page,)] = club.sql("SELECT rootpage FROM sqlite_schema WHERE name = 'moves'")
    sound = await replace_page(b"\xff" * 4096)
    if tries_to_move:
        assert "is damaged" in await club.say(club.ann, "move", game.channel, move="b2-b5")
        assert club.sql("SELECT running_since FROM matches") == [(None,)]
    await club.let_pass(seconds=400)
    assert "is damaged" in await club.health()

    await replace_page(sound)
    caplog.clear()
    posts = len(game.posts)
    while len(game.posts) == posts:
        await club.let_pass(seconds=60)
    assert "**ann** · 2 minutes" in game.last and game.last.pinged == {"ann"}
    await still_loses_if_silent(club, game)


async def test_a_typo_in_sql_is_logged_as_a_bug_and_stops_no_clock(club, game, caplog, monkeypatch):
    monkeypatch.setattr("provoco.base.store.players.save_settings", lambda db, _: db.run("UPDAET"))
    answer = await club.pick(club.ann, await club.say(club.ann, "settings"), "Theme: dark")
    assert "Something broke" in answer and "UPDAET" in caplog.text
    caplog.clear()
    await club.let_pass(seconds=211)
    assert "ann ran out of time" in game.last


async def test_a_player_who_causes_errors_does_not_stop_their_own_clock(club, game, caplog):
    for _ in range(4):
        await club.let_pass(seconds=29)
        assert "Something broke" in club.answer(
            await club.use_id(club.ann, "confirm:m.nonsense.0.0.")
        )
    caplog.clear()
    await club.let_pass(seconds=95)
    assert "ann ran out of time" in game.last


@pytest.mark.parametrize("settings", ['{"from the future": 1}', "not JSON"])
async def test_an_unreadable_player_stops_nobody_elses_timeout(club, game, caplog, settings):
    await club.press(club.cy, await club.say(club.cy, "vacation"), "Start vacation")
    club.sql("UPDATE players SET settings = ? WHERE name = 'cy'", settings)
    club.sql("UPDATE vacations SET ends_at = 1")
    await club.let_pass(seconds=211)
    assert "ann ran out of time" in game.last
    assert any(each.levelno >= logging.ERROR for each in caplog.records) == (settings == "not JSON")
    caplog.clear()


async def test_moves_behind_a_locked_database_share_one_wait(club, game, monkeypatch):
    monkeypatch.setattr(database, "BUSY_SECONDS", 0.3)
    await club.restart()
    statements = []
    await club.env.bot.host.database._writer.set_trace_callback(statements.append)
    with closing(sqlite3.connect(club.path)) as other_program:
        other_program.execute("BEGIN IMMEDIATE")
        answers = await club.race(
            *(club.ann.slash(game.channel, "move", move="b2-b5") for _ in range(15))
        )
    assert all("database is locked" in answer for answer in answers)
    # One wait for the moves, and one for the proof.
    assert statements.count("PRAGMA busy_timeout = 300") == 2


async def test_a_panel_whose_edit_is_refused_is_sent_afresh(club, game):
    viewer = await game.look()
    club.env.inject_error("*", "/webhooks/*", status=400, code=50035)
    fresh = await club.press(club.ann, viewer, "First")
    assert "After move 0 of 2" in fresh and fresh.message.id != viewer.message.id
    assert (await fresh.files[0].read()).startswith(b"\x89PNG")


@pytest.mark.parametrize(("free", "is_written"), [(1 << 30, False), (1 << 20, True)])
async def test_the_disk_is_probed_in_earnest_only_when_it_is_nearly_full(
    club, monkeypatch, free, is_written
):
    monkeypatch.setattr("shutil.disk_usage", lambda _: SimpleNamespace(free=free))
    club.sql("PRAGMA wal_checkpoint(TRUNCATE)")
    with club.env._bot_scope():
        await club.env.bot.host.health.check()
    assert (Path(f"{club.path}-wal").stat().st_size > 50_000) == is_written
