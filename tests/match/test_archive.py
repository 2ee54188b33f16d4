import io
import shutil
import sqlite3
import tempfile
import zipfile
from contextlib import closing
from dataclasses import astuple
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from provoco.app import FEATURES
from provoco.base.rules.place import Place
from provoco.base.rules.players import Player, as_name
from provoco.base.rules.times import Now
from provoco.base.store import schema
from provoco.base.store.database import Database
from provoco.chat.feature import hooks_of
from provoco.match.rules import challenges, play
from provoco.match.rules.archive import Audience, Search
from provoco.match.rules.challenges import Terms
from provoco.match.rules.clocks import PRESETS
from provoco.match.store import record_zip
from provoco.match.store.archive import tallies
from provoco.match.store.match_rows import RowTypes, to_row
from provoco_engine import Side, read_record
from provoco_engine.records import RESULTS
from tests.games import DATA, OPENINGS, random_game

NOW = Now(0, 1_800_000_000)


@pytest.fixture
def old_club(tmp_path):
    """Its path, and its finished games, which have every kind of ending."""
    path = shutil.copy(DATA / "format-1.db", tmp_path / "a #1?.db")
    schema.prepare(path)
    with closing(sqlite3.connect(path)) as db:
        return path, [
            each for (each,) in db.execute("SELECT id FROM matches WHERE status = 'over'")
        ]


def records_in(zipped):
    with zipfile.ZipFile(io.BytesIO(zipped.content)) as files:
        return [read_record(files.read(name)) for name in files.namelist()]


def play_out(opening, name, seed, length):
    """A finished match, and its moves."""
    people = {Side.WHITE: Player(1, 1, name), Side.BLACK: Player(2, 2, "bo")}
    terms = Terms(opening, PRESETS["daily"], Side.WHITE)
    proposed = challenges.propose(*people.values(), terms, Place(1, 1, 1), NOW)
    change = challenges.accept(proposed, people[Side.BLACK], NOW)
    match, moves = change.match, [*change.moves]
    while not match.result and match.moves_played < length:
        [(move, _)] = random_game(match.position, seed + match.moves_played, limit=1)
        change = play.move(match, match.mover, move, match.serial, NOW)
        match, moves = change.match, [*moves, *change.moves]
    return (match if match.result else play.resign(match, match.mover, NOW).match), moves


@st.composite
def openings(draw):
    """The usual ones, and positions set from the middle of a game."""
    opening = draw(st.sampled_from(OPENINGS))
    later = random_game(opening, draw(st.integers(0, 999)), limit=draw(st.integers(0, 30)))
    return [opening, *(position for _, position in later if not position.outcome)][-1]


@given(openings(), st.text(max_size=32).map(as_name), st.integers(0, 999), st.integers(0, 150))
def test_a_downloaded_record_reads_back_to_the_same_game(opening, name, seed, length):
    match, moves = play_out(opening, name, seed, length)
    with tempfile.TemporaryDirectory() as folder:
        schema.prepare(path := Path(folder, "provoco.db"))
        with closing(sqlite3.connect(path)) as db, db:
            db.execute(
                "INSERT INTO players (id, user_id, name) VALUES (1, 1, ?), (2, 2, 'bo')", [name]
            )
            row = to_row(match)
            marks = ", ".join("?" * len(row))
            db.execute(f"INSERT INTO matches ({', '.join(row)}) VALUES ({marks})", [*row.values()])
            db.executemany("INSERT INTO moves VALUES (1, ?, ?, ?, ?, ?, ?)", map(astuple, moves))
        [record] = records_in(record_zip.build(path, RowTypes.of(hooks_of(FEATURES)), [1], 10**6))
    assert list(record.moves) == [move.text for move in moves if move.number]
    assert (record.opening, record.position) == (opening, match.position)
    assert record.tags["White"] == str(match.white.label)
    assert record.tags["Result"] == (RESULTS[match.result.winner] if match.result.counts else "*")


async def test_every_ending_of_an_old_database_is_tallied_and_downloads(old_club):
    path, finished = old_club
    with closing(sqlite3.connect(path)) as db:
        rows = db.execute(
            "SELECT position, moves_played FROM matches WHERE status = 'over' ORDER BY id"
        )
        expected = rows.fetchall()
        rooms = db.execute(
            "SELECT DISTINCT guild_id, parent_id FROM matches WHERE guild_id"
        ).fetchall()
    await (database := Database(path, hooks_of(FEATURES))).open()
    audiences = [Audience(-1, guild_id, (room_id,)) for guild_id, room_id in rooms]
    found = [each for one in audiences for each in await tallies(database.reader, one, Search())]
    await database.close()
    tallied = sum(each.games for each in found), sum(each.moves for each in found)
    assert tallied == (len(expected), sum(moves for _, moves in expected))
    records = records_in(
        record_zip.build(path, RowTypes.of(hooks_of(FEATURES)), [*sorted(finished), 9999], 10**6)
    )
    assert [(each.position.text, len(each.moves)) for each in records] == expected


@pytest.mark.parametrize("most_bytes", [1000, 2500, 4000])
def test_a_zip_stays_within_its_size(old_club, most_bytes):
    path, finished = old_club
    zipped = record_zip.build(path, RowTypes.of(hooks_of(FEATURES)), finished, most_bytes)
    assert len(zipped.content) <= most_bytes
    assert 0 < zipped.games == len(records_in(zipped)) < len(finished)
