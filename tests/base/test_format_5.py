"""Format 5 has no automatic week, and nobody loses time by that."""

import json
import shutil
import sqlite3
from contextlib import closing
from dataclasses import asdict

import pytest

from provoco.app import FEATURES
from provoco.base.rules.posts import Subject
from provoco.base.rules.times import DAY, HOUR, WEEK, Now
from provoco.base.store import outbox
from provoco.base.store.database import Database
from provoco.chat.feature import hooks_of
from provoco.features.ladder import store as ladder_store
from provoco.features.tournament import store as tournament_store
from provoco.match.rules.clocks import PRESETS
from provoco.match.rules.post_kinds import MATCH
from provoco.match.store import matches, moves, vacations
from tests.games import DATA

UPTIME = 11340515
NOW = Now(UPTIME, 0)
GAME = 27  # ann has White, and is to move against bo.
OLD_RELAXED = json.dumps({"start": WEEK, "increment": 4 * DAY, "cap": WEEK, "timed": True})
# Both have a week left, and her clock has just started.
RUNNING = f"""
    DELETE FROM vacations; DELETE FROM outbox;
    UPDATE matches SET holds = '', running_since = {UPTIME}, white_left = {WEEK},
        black_left = {WEEK} WHERE id = {GAME};
"""


@pytest.fixture
async def upgraded(tmp_path):
    database = Database(tmp_path / "provoco.db", hooks_of(FEATURES))

    async def upgrade(script=""):
        shutil.copy(DATA / "format-4.db", database.path)
        with closing(sqlite3.connect(database.path)) as db:
            db.executescript(RUNNING + script)
        await database.open()
        return database.reader

    yield upgrade
    await database.close()


def choice(value):
    return f"""UPDATE players SET settings = '{{"auto_vacation": "{value}"}}' WHERE id = 1;"""


@pytest.mark.parametrize(
    ("script", "days"),
    [
        ("", 14),
        (choice("never"), 7),
        (choice("always"), 7),
        (f"INSERT INTO vacations VALUES (1, 9999, {2 * DAY}, NULL, 0)", 9),
        # She has had the week in this absence.
        ("INSERT INTO vacations VALUES (1, 1, 0, NULL, 0); UPDATE players SET moved_at = NULL", 7),
    ],
)
async def test_a_game_gets_the_week_that_its_player_would_have_had(upgraded, script, days):
    db = await upgraded(script)
    game = await matches.get(db, GAME)
    assert game.clock.deadline == UPTIME + days * DAY and game.clock.black == 2 * WEEK
    assert game.reminders.next_at == (days - 3) * DAY and game.clock.control.cap == 2 * WEEK
    assert (await moves.of_match(db, game))[0].white_left == days * DAY  # for a takeback
    assert await outbox.has_any(db, Subject(MATCH, GAME))


@pytest.mark.parametrize(("away", "days"), [("white", 3), ("black", 10)])
async def test_a_week_that_is_being_taken_becomes_time_on_the_clock(upgraded, away, days):
    db = await upgraded(
        f"""INSERT INTO vacations
        SELECT {away}_id, 9999, {30 * DAY}, {UPTIME + 3 * DAY}, 1 FROM matches WHERE id = {GAME};
        UPDATE matches SET holds = '{away}-away', running_since = NULL, white_left = {HOUR},
            remind_at = NULL, remind_again_at = NULL WHERE id = {GAME}"""
    )
    game = await matches.get(db, GAME)
    assert game.clock.deadline == UPTIME + days * DAY + HOUR and not game.holds
    assert game.reminders.next_at == days * DAY / 5
    vacation = await vacations.get(db, getattr(game, away))
    assert not vacation.away and vacation.left(NOW) == 26 * DAY
    assert (
        await db.value("SELECT side FROM outbox WHERE kind = 'back' AND subject_id = ?", GAME)
        == away
    )


async def test_a_vacation_that_was_asked_for_still_starts_after_the_last_reminder(upgraded):
    late = f"UPDATE matches SET remind_at = NULL, remind_again_at = NULL, last_call_at = {HOUR}"
    game = await matches.get(await upgraded(choice("always") + late), GAME)
    assert game.white.settings.auto_vacation is True and game.reminders.next_at == HOUR


async def test_a_quick_game_gets_nothing(upgraded):
    db = await upgraded(f"UPDATE matches SET clock_start = {HOUR}")
    assert (await matches.get(db, GAME)).clock.deadline == UPTIME + WEEK


@pytest.mark.parametrize(
    ("was", "ladder", "tournament"),
    [(OLD_RELAXED, "relaxed", "relaxed"), ("daily", "relaxed", "daily"), ("slow", "slow", "slow")],
)
async def test_what_is_yet_to_start_gets_the_new_clock(upgraded, was, ladder, tournament):
    stored = json.dumps(asdict(PRESETS[was])) if was in PRESETS else was
    db = await upgraded(
        f"UPDATE ladders SET control = '{stored}'; UPDATE tournaments SET control = '{stored}'"
    )
    running, unstarted = [await tournament_store.get(db, number) for number in (1, 2)]
    assert (await ladder_store.get(db, 1)).control == PRESETS[ladder]
    assert unstarted.control == PRESETS[tournament]
    assert asdict(running.control) == json.loads(stored)


async def test_an_open_challenge_gets_the_new_clock(upgraded):
    found = await matches.where(await upgraded(), "status = 'challenge' AND clock_cap")
    assert found and {(each.clock.control, each.clock.white) for each in found} == {
        (PRESETS["relaxed"], 2 * WEEK)
    }
