"""The released databases, compared row by row before and after they are migrated."""

import json
import re
import shutil
import sqlite3
from contextlib import closing

import pytest

import provoco_engine as engine
from provoco.base.rules.players import EVERYONE, Settings
from provoco.base.rules.posts import Lane
from provoco.base.rules.servers import ServerSettings
from provoco.base.store import schema
from provoco.base.store.settings import read_settings
from provoco.features.ladder.post_kinds import WeekInReview
from tests.games import DATA

MEANING_OF_REF = {
    **dict.fromkeys(["board", "reminder", "ping"], "serial"),
    **dict.fromkeys(["offer", "declined"], "offer_id"),
    "taken back": "moves_kept",
    "gift": "seconds_given",
    "check": "channel_id",
}
# Each of these has a test of its own, below or in test_format_5.py.
CLOCKS = {"clock_cap", "white_left", "black_left", "remind_at"}
CHALLENGES_CLOCK = {"clock_start", "clock_increment", "clock_cap", "remind_again_at"}
RENAMED = {
    "deeds": "counted_actions",
    "deed": "action",
    "ballast": "disk_probe",
    "strikes": "failures",
    "rested_at": "bucket_full_at",
}
REWRITTEN = {
    "matches": {"board_words", "last_moves", "last_call_at", *CLOCKS},
    "moves": CLOCKS,
    "players": {"name", "settings"},
    "outbox": {"match_id", "ref", "urgent"},
    "tournaments": {"announced", "nonce", "due_at"},
}
REWRITTEN_SINCE_FORMAT_2 = {
    "tournaments": {"due_at"},
    "reviews": {"notes"},
    "puzzle_levels": {"level"},
    "players": {"settings"},
    "servers": {"settings"},
    "ladder_members": {"at_once", "free_at"},
    "ladders": {"control", "due_at"},
    "matches": CLOCKS,
    "moves": CLOCKS,
}


def tables(path):
    with closing(sqlite3.connect(path)) as db:
        db.row_factory = sqlite3.Row
        names = db.execute("SELECT name FROM sqlite_schema WHERE type = 'table'").fetchall()
        return {
            RENAMED.get(name, name): [
                {RENAMED.get(column, column): value for column, value in dict(row).items()}
                for row in db.execute(f"SELECT * FROM {name}")
            ]
            for (name,) in names
        }


@pytest.fixture
def migrated(tmp_path):
    """Before and after, with one undelivered post of every kind added, and a winner to announce."""
    path = shutil.copy(DATA / "format-1.db", tmp_path / "provoco.db")
    with closing(sqlite3.connect(path)) as db, db:
        sql = "INSERT INTO outbox (match_id, kind, ref, urgent, due_at) VALUES (17, ?, 7, 0, 0)"
        db.executemany(sql, [(kind,) for kind in MEANING_OF_REF])
        db.execute("UPDATE tournaments SET stage = 'over', due_at = 0 WHERE id = 1")
    before = tables(path)
    for row in before["matches"]:
        row["problem"] = row.pop("loss")  # as it is now called
    for row in before["matches"] + before["tournaments"]:
        row["card_channel_id"] = row.pop("home_id")
    schema.prepare(path)
    return before, tables(path)


def test_every_row_and_column_is_kept(migrated):
    before, after = migrated
    assert {row["name"]: row["seq"] for row in before.pop("sqlite_sequence")}["matches"] == 27
    assert {"name": "matches", "seq": 27} in after["sqlite_sequence"]
    after["outbox"] = after["outbox"][: len(before["outbox"])]
    after["players"] = [row for row in after["players"] if row["id"] != EVERYONE.id]
    for table, rows in before.items():
        kept = rows[0].keys() - REWRITTEN.get(table, set())
        assert [{name: row[name] for name in kept} for row in after[table]] == [
            {name: row[name] for name in kept} for row in rows
        ], table


def test_a_match_gains_its_opening_and_keeps_what_its_board_told(migrated):
    before, after = migrated
    texts = {(row["match_id"], row["number"]): row["text"] for row in before["moves"]}
    for old, new in zip(before["matches"], after["matches"], strict=True):
        assert new["opening"] == engine.start(old["game"], **json.loads(old["options"])).text
        assert new["turn"] == old["position"].split()[1]
        told = [int(each) for each in re.findall(r"Move (\d+):", old["board_words"] or "")]
        assert (new["board_moves"] or "").split() == [texts[old["id"], each] for each in told]
        assert new["board_last"] == max(told, default=None)
        assert new["moves_told"] == (max(told, default=0) if old["board_id"] else None)
        assert bool(new["board_is_first"]) == bool(old["board_id"] and not told)
        before_passes = texts.get((old["id"], old["moves_played"] - 2))
        played_out = old["last_moves"] == "pass pass"
        assert new["last_moves"] == (
            f"{before_passes} pass pass" if played_out else old["last_moves"]
        )


def test_only_people_keep_a_name(migrated):
    assert [row["name"] for row in migrated[1]["players"]] == ["", "", "ann", "bo", "cy", ""]


def test_every_undelivered_post_keeps_its_meaning_and_its_nonce(migrated):
    before, after = migrated
    *of_matches, first_card, second_card, winners = after["outbox"][: len(before["outbox"]) + 3]
    for old, new in zip(before["outbox"], of_matches, strict=True):
        meaning = MEANING_OF_REF.get(old["kind"])
        added = {"moves_undone": 1} if old["kind"] == "taken back" else {}
        assert json.loads(new["details"]) == ({meaning: old["ref"]} if meaning else {}) | added
        assert new["subject_id"] == old["match_id"]
        assert new["lane"] == (Lane.URGENT if old["urgent"] else Lane.ROUTINE)
    assert [(row["kind"], row["subject_id"]) for row in (first_card, second_card, winners)] == [
        ("card", 1),
        ("card", 2),
        ("winners", 1),
    ]
    assert winners["nonce"] == before["tournaments"][0]["nonce"] + "w"


def test_the_games_left_by_a_called_off_tournament_become_ordinary(tmp_path):
    path = shutil.copy(DATA / "format-1.db", tmp_path / "provoco.db")
    with closing(sqlite3.connect(path)) as db, db:
        db.execute("UPDATE tournaments SET stage = 'cancelled'")
        sql = "SELECT id, status FROM matches WHERE tournament_id"
        statuses = dict(db.execute(sql))
    schema.prepare(path)
    kept = {row["id"] for row in tables(path)["matches"] if row["tournament_id"]}
    assert "playing" in statuses.values()
    assert kept == {number for number, status in statuses.items() if status != "playing"}


def test_only_untimed_games_that_have_begun_keep_the_old_rule_of_silence(tmp_path):
    path = shutil.copy(DATA / "format-1.db", tmp_path / "provoco.db")
    with closing(sqlite3.connect(path)) as db, db:
        db.execute("UPDATE matches SET timed = 0 WHERE id IN (14, 16)")  # a challenge and a game
    schema.prepare(path)
    kept = {row["id"]: row["old_silence_rule"] for row in tables(path)["matches"]}
    assert (kept[14], kept[16], kept[17]) == (0, 1, 0)


def test_the_copy_is_private_and_both_steps_are_logged(tmp_path, caplog):
    caplog.set_level("INFO")
    schema.prepare(shutil.copy(DATA / "format-1.db", tmp_path / "provoco.db"))
    assert (tmp_path / "provoco.db.format-1").stat().st_mode & 0o077 == 0
    assert "provoco.db.format-1" in caplog.text and "from format 1 to" in caplog.text


@pytest.mark.parametrize("number", [2, 3, 4])
def test_later_formats_keep_every_row_and_column(tmp_path, number):
    path = shutil.copy(DATA / f"format-{number}.db", tmp_path / "provoco.db")
    before = tables(path)
    schema.prepare(path)
    after = tables(path)
    assert before["outbox"]
    after["players"] = [row for row in after["players"] if row["id"] != EVERYONE.id or number > 2]
    after["outbox"] = after["outbox"][: len(before["outbox"])]
    counted = before.get("counted_actions", [])
    before["counted_actions"] = [row for row in counted if row["action"] != "cancelled"]
    for table in before.keys() - {"sqlite_sequence", "disk_probe", "tallies", "ladder_dropouts"}:
        assert len(after[table]) == len(before[table]), table
        for old, new in zip(before[table], after[table], strict=True):
            kept = old.keys() & new.keys() - REWRITTEN_SINCE_FORMAT_2.get(table, set())
            kept -= CHALLENGES_CLOCK if old.get("status") == "challenge" else set()
            assert {name: new[name] for name in kept} == {name: old[name] for name in kept}, table


def test_a_running_tournament_is_looked_at_soon_after_the_upgrade(tmp_path):
    """Its due time was a date, which as an uptime would never come."""
    path = shutil.copy(DATA / "format-3.db", tmp_path / "provoco.db")
    schema.prepare(path)
    after = tables(path)
    due = [row["due_at"] for row in after["tournaments"] if row["stage"] == "running"]
    assert due and max(due) <= after["host"][0]["uptime"]


def upgraded(tmp_path, *statements):
    path = shutil.copy(DATA / "format-3.db", tmp_path / "provoco.db")
    with closing(sqlite3.connect(path)) as db, db:
        for statement in statements:
            db.execute(statement)
    schema.prepare(path)
    return tables(path)


@pytest.mark.parametrize(("was", "now"), [("true", True), ("false", False)])
def test_whoever_chose_an_automatic_vacation_keeps_it(tmp_path, was, now):
    stored = f'{{"theme": "dark", "auto_vacation": {was}}}'
    after = upgraded(tmp_path, f"UPDATE players SET settings = '{stored}' WHERE name = 'ann'")
    [ann] = [row["settings"] for row in after["players"] if row["name"] == "ann"]
    assert read_settings(Settings, ann) == Settings(theme="dark", auto_vacation=now)


@pytest.mark.parametrize(("was", "now"), [("daily", "relaxed"), ("slow", "slow")])
def test_only_those_who_never_chose_get_the_new_clock(tmp_path, was, now):
    stored = json.dumps({"clock": was, "threads": False})
    [server, *_] = upgraded(tmp_path, f"UPDATE servers SET settings = '{stored}'")["servers"]
    assert read_settings(ServerSettings, server["settings"]) == ServerSettings(False, now)


@pytest.mark.parametrize(("was", "now"), [(1, 0), (2, 2), (3, 3)])
def test_only_those_who_never_chose_get_the_new_seats(tmp_path, was, now):
    after = upgraded(tmp_path, f"UPDATE ladder_members SET at_once = {was}")
    assert {row["at_once"] for row in after["ladder_members"]} == {now}


def test_a_months_post_that_was_waiting_goes_out_as_the_weeks(tmp_path):
    waiting = "UPDATE outbox SET topic = 'ladder', subject_id = 1, kind = 'month'"
    [row, *_] = upgraded(tmp_path, waiting)["outbox"]
    assert row["kind"] == WeekInReview.name and WeekInReview(**json.loads(row["details"])).since > 0
