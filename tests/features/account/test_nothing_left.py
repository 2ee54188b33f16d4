"""Nobody's id and name stay once nothing else about them is stored."""

import json
import shutil
import sqlite3
from contextlib import closing

from provoco.base.store import schema
from tests.games import DATA


def known(club):
    return {name for (name,) in club.sql("SELECT name FROM players WHERE id > 0")}


async def test_after_an_unblock(club):
    blocked = await club.say(club.ann, "block", player=club.bo)
    assert known(club) == {"ann", "bo"}
    await club.pick(club.ann, blocked, "bo")
    assert known(club) == set()


async def test_after_the_blockers_forget_me(club):
    await club.say(club.ann, "block", player=club.bo)
    await club.press(club.ann, await club.say(club.ann, "forget-me"), "Erase my data")
    assert known(club) == set()


async def test_after_deleting_ones_only_import(club):
    await club.say(club.ann, "import", text='[Game "Differo"] c2-c3')
    await club.use_id(club.ann, "delete-import-now:1")
    assert known(club) == set()


async def test_joining_a_tournament_that_has_not_started_leaves_no_trace_after_erasure(club):
    await club.say(club.bo, "tournament", game="differo")
    await club.press(club.cy, club.last(club.lobby), "Join")
    await club.forget(club.cy)
    assert club.sql("SELECT * FROM counted_actions WHERE action = 'played'") == []


async def test_after_a_setting_is_put_back_or_a_tournament_is_left(club):
    await club.choose_setting(club.ann, "Theme: dark")
    await club.say(club.bo, "tournament", game="differo")
    await club.press(club.cy, club.last(club.lobby), "Join")
    assert known(club) == {"ann", "bo", "cy"}
    await club.choose_setting(club.ann, "Theme: light")
    await club.press(club.cy, club.last(club.lobby), "Leave")
    assert known(club) == {"bo"}


def test_those_whom_an_earlier_format_kept_go_when_it_is_migrated(tmp_path):
    path = shutil.copy(DATA / "format-2.db", tmp_path / "provoco.db")
    with closing(sqlite3.connect(path, isolation_level=None)) as db:
        db.execute("INSERT INTO players (name, settings) VALUES ('dark', ?)", ['{"theme": "dark"}'])
        before = db.execute("SELECT id, user_id, name FROM players WHERE id >= 0").fetchall()
        db.execute("INSERT INTO players (user_id, name) VALUES (5, 'unblocked')")
        put_back = json.dumps({"theme": "light", "confirm_tapped": True, "text_board": False})
        db.execute(
            "INSERT INTO players (user_id, name, settings) VALUES (6, 'tried', ?)", [put_back]
        )
        schema.prepare(path)
        assert (
            db.execute("SELECT id, user_id, name FROM players WHERE id >= 0").fetchall() == before
        )
