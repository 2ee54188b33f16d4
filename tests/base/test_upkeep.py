"""Daily backups, and noticing a stall."""

import asyncio
import sqlite3
from contextlib import closing

import pytest

from provoco.base.runtime.watchdog import Watchdog
from provoco.chat.delivery.outbox_worker import OutboxWorker
from provoco.match.actions import timer


async def test_a_backup_is_taken_each_day_and_kept_for_fourteen(daily_backups, club):
    await club.start(clock="none")
    folder = club.path.with_name("backups")
    await club.let_pass(hours=1)
    (folder / "mine.db").touch()
    await club.let_pass(days=20)
    await club.restart()
    names = sorted(each.name for each in folder.iterdir())
    assert names == ["mine.db", *(f"provoco.db.2026-01-{day:02}" for day in range(8, 22))]
    with closing(sqlite3.connect(folder / names[-1])) as backup:
        assert backup.execute("SELECT status FROM matches").fetchall() == [("playing",)]


async def test_a_failed_backup_is_tried_again(daily_backups, club, caplog):
    club.path.with_name("backups").touch()
    await club.let_pass(hours=1)
    club.path.with_name("backups").unlink()
    await club.let_pass(hours=1)
    assert "No backup today" in caplog.text and len(list(club.path.parent.glob("backups/*"))) == 1


@pytest.mark.parametrize(
    ("part", "problem"),
    [
        (None, None),
        ((timer, "_is_fair_to_advance"), "The timer"),
        ((OutboxWorker, "_attempt"), "Delivery"),
    ],
)
async def test_the_watchdog_notices_a_stall(club, monkeypatch, part, problem):
    async def stuck(*_):
        await club.env.external_wait(asyncio.Event().wait(), reason="stuck")

    await club.start(clock="10m+0")
    if part:
        monkeypatch.setattr(*part, stuck)
    watchdog = Watchdog(club.env.bot.host)
    for _ in range(3):
        await club.let_pass(seconds=300)
        with club.env._bot_scope():
            found = await watchdog.problem()
    assert found == (problem and f"{problem} has stalled. Restart the bot.")
