"""Rules of the layout that import-linter can't state."""

import re
import sqlite3
from contextlib import closing
from graphlib import TopologicalSorter
from pathlib import Path

import grimp
import pytest
from discord import app_commands

from provoco import app
from provoco.app import FEATURES
from provoco.base.store import schema
from provoco.chat.delivery.deliverers import Deliverer
from provoco.chat.feature import handlers_of
from provoco.chat.requests.router import Route
from tests.games import moves_of, shortest_game


def test_no_modules_import_each_other_in_a_circle():
    """Imports for typing and inside functions count."""
    graph = grimp.build_graph("provoco", "provoco_engine", "provoco_assets", cache_dir=None)
    imports = {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}
    assert len(list(TopologicalSorter(imports).static_order())) == len(imports)


def columns(path, sql):
    schema.prepare(path)
    with closing(sqlite3.connect(path)) as db:
        return {name for (name,) in db.execute(sql)}


def test_every_column_that_refers_to_a_player_is_erased_by_some_feature(tmp_path):
    """List a new one in its feature's `Tables`."""
    referring = columns(
        tmp_path / "provoco.db",
        """SELECT t.name || '.' || key."from"
        FROM sqlite_schema AS t, pragma_foreign_key_list(t.name) AS key
        WHERE t.type = 'table' AND key."table" = 'players'
        UNION SELECT t.name || '.' || c.name FROM sqlite_schema AS t, pragma_table_info(t.name) AS c
        WHERE t.type = 'table' AND t.name != 'players' AND c.name IN ('player_id', 'user_id')""",
    )
    assert referring == {
        name for each in FEATURES for name in (*each.tables.erased, *each.tables.kept)
    }


def test_every_table_of_a_server_is_erased_with_it(tmp_path):
    """List a new one in its feature's `Tables`."""
    sql = """SELECT t.name FROM sqlite_schema AS t, pragma_table_info(t.name) AS c
        WHERE c.name = 'guild_id'"""
    listed = {name for each in FEATURES for name in each.tables.of_server}
    assert columns(tmp_path / "provoco.db", sql) == listed


def test_only_actions_write_and_only_stores_have_sql():
    source = Path(__file__).parents[1] / "bot/provoco"
    for file in source.rglob("*.py"):
        text, folders = file.read_text("utf-8"), set(file.with_suffix("").relative_to(source).parts)
        if re.search(r"\.transaction\(|\bWriter\b", text):
            assert folders & {"actions", "runtime", "store"}, file
        if re.search(r"\b(SELECT .* FROM|INSERT INTO|DELETE FROM)\b", text):
            assert "store" in folders, file


def test_no_two_handlers_share_a_control_or_a_post():
    names = [each.action.name for each in handlers_of(FEATURES, Route)]
    names += [
        (each.topic, kind.name) for each in handlers_of(FEATURES, Deliverer) for kind in each.kinds
    ]
    assert len(set(names)) == len(names)


@pytest.fixture(
    params=["ladder", "tournament", "crowd", "guessing", "puzzles", "lessons", "review"]
)
def left_out(request, monkeypatch):
    feature = getattr(app, request.param).FEATURE
    monkeypatch.setattr(app, "FEATURES", [each for each in FEATURES if each is not feature])
    return feature


async def test_a_game_is_played_to_its_end_with_any_one_feature_left_out(left_out, club):
    theirs = {each.name for each in handlers_of([left_out], app_commands.Command)}
    assert theirs.isdisjoint(each.name for each in club.env.bot.tree.walk_commands())
    game = await club.start()
    await game.play(*moves_of(shortest_game("differo")))
    assert "wins" in game.last and "Ratings" in game.last
    for command in ("games", "profile", "help", "board"):
        assert "broke" not in await club.say(club.ann, command, game.channel)
    await club.forget(club.ann)
