import shutil
import sqlite3
from contextlib import closing

import pytest

from provoco.app import FEATURES
from provoco.base.rules.posts import Lane
from provoco.base.store import outbox, schema
from provoco.base.store.database import Database
from provoco.base.store.errors import BadDatabase
from provoco.chat.feature import hooks_of
from provoco.features.review import store as review_store
from provoco.features.tournament import store as tournament_store
from provoco.match.rules.post_kinds import MATCH
from provoco.match.rules.state import Ending, Hold, Status
from provoco.match.store import matches, moves, ratings, vacations
from provoco_engine.handicaps import openings
from tests.base.test_migration import RENAMED
from tests.club import kinds_of_post
from tests.games import DATA


def sql(path, script):
    with closing(sqlite3.connect(path)) as db:
        return db.execute(script).fetchall()


@pytest.fixture
def path(tmp_path):
    return tmp_path / "provoco.db"


@pytest.mark.parametrize("version", range(1, len(schema.MIGRATIONS) + 1))
async def test_the_database_of_every_format_opens_whole(path, version):
    shutil.copy(DATA / f"format-{version}.db", path)
    stored = [name for (name,) in sql(path, "SELECT name FROM sqlite_schema WHERE type = 'table'")]
    [(count,)] = sql(path, "SELECT count(*) FROM matches")
    database = Database(path, hooks_of(FEATURES))
    await database.open()
    try:
        db = database.reader
        games = [await matches.get(db, number) for number in range(1, count + 1)]
        for match in games:
            position = openings(match.position.variant)[match.handicap]
            for move in await moves.between(db, match.id, 1, 2500):
                position = position.play(move.text)
                assert position.text == move.position
            assert position == match.position
        letters = [
            await outbox.waiting(
                db, match.subject, float("inf"), Lane.ROUTINE, [], kinds_of_post(MATCH)
            )
            for match in games
        ]
        events = [await tournament_store.get(db, number) for number in (1, 2)]
        review = await review_store.find(db, 1)
        rated = await ratings.of_pool(db, ratings.Pool(games[0].place.guild_id, "differo"))
        away = await vacations.get(db, games[0].black)
    finally:
        await database.close()

    kinds = {match.kind.name for match in games}
    assert kinds == set(["people", "practice", "imported", "crowd"][: version + 1])
    assert all(match.kind.is_watched == bool(match.place) for match in games)
    assert {match.status for match in games} == set(Status)
    assert {hold for match in games for hold in match.holds} == set(Hold) - {Hold.FAULT}
    # The move limit would take 2,500 moves.
    endings = {match.result.ending for match in games if match.result}
    later = {Ending.NO_FIRST_MOVE, Ending.UNFINISHED, Ending.AS_RECORDED} if version == 1 else set()
    if version < 3:
        later |= {Ending.CHANNEL_TAKEN, Ending.PLAYING_LIVE, Ending.REMOVED, Ending.CLOSED}
    assert endings == set(Ending) - {Ending.MOVE_LIMIT} - later
    assert [event.stage for event in events] == ["running", "open"] and events[0].withdrawn
    assert len(review) == games[0].moves_played + 1 and len(rated) == 2 and away.away
    assert any(match.plans for match in games) and any(match.level for match in games)
    for table in {RENAMED.get(name, name) for name in stored} - {
        "disk_probe",
        "tallies",
        "ladder_dropouts",
    }:
        assert sql(path, f"SELECT * FROM {table}"), table
    assert (games[3].result.ending, games[3].result.winner) == (Ending.RESIGNATION, "white")
    assert (games[3].white.name, games[3].black.name) == ("ann", "bo")
    assert any(match.offers for match in games) and any(letters)
    assert sql(path, "PRAGMA foreign_key_check") == []

    schema.prepare(fresh := path.with_name("fresh.db"))
    tables = "SELECT name, sql FROM sqlite_schema ORDER BY name"
    assert sql(path, tables) == sql(fresh, tables)


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda path: sql(path, "CREATE TABLE recipes (name)"), "another program's"),
        (lambda path: (schema.prepare(path), sql(path, "PRAGMA user_version = 99")), "newer"),
        (lambda path: path.write_text("Dear diary" * 50), "not a database"),
    ],
)
async def test_a_foreign_or_newer_file_is_refused_untouched(path, spoil, cause):
    spoil(path)
    before = path.read_bytes()
    with pytest.raises(BadDatabase, match=cause):
        await Database(path, hooks_of(FEATURES)).open()
    assert path.read_bytes() == before


async def test_a_second_bot_is_refused_until_the_first_stops(path):
    first, second = Database(path, hooks_of(FEATURES)), Database(path, hooks_of(FEATURES))
    await first.open()
    with pytest.raises(BadDatabase, match="Another Provoco"):
        await second.open()
    await first.close()
    await second.open()
    await second.close()


def test_a_migration_takes_a_backup_and_is_all_or_nothing(path, monkeypatch):
    schema.prepare(path)
    released = schema.MIGRATIONS
    monkeypatch.setattr(schema, "MIGRATIONS", [*released, "CREATE TABLE new (a); nonsense;"])
    with pytest.raises(sqlite3.Error):
        schema.prepare(path)
    assert sql(path, "PRAGMA user_version") == [(len(released),)]

    monkeypatch.setattr(schema, "MIGRATIONS", [*released, "CREATE TABLE new (a);"])
    schema.prepare(path)
    assert sql(path, "SELECT * FROM new") == []
    assert sql(f"{path}.format-{len(released)}", "PRAGMA user_version") == [(len(released),)]


async def test_the_reader_cannot_write(path):
    database = Database(path, hooks_of(FEATURES))
    await database.open()
    with pytest.raises(sqlite3.OperationalError, match="readonly"):
        await database.reader.all("UPDATE host SET uptime = 1")
    await database.close()
