"""Spares each simulated club the work that would come out the same every time.

The tests of the store, and those of the real process, take none of these.
"""

import asyncio
import pickle
import tempfile
from concurrent.futures import Executor, Future
from functools import cache, lru_cache
from pathlib import Path
from types import SimpleNamespace

import aiosqlite
import simcord

from provoco import app
from provoco.base.rules.times import DAY
from provoco.base.runtime import backups, workers
from provoco.base.runtime.processes import Processes
from provoco.base.store import schema
from provoco.base.store.database import Database
from provoco.chat.delivery import hidden_channels
from provoco.chat.requests import rate_limiter
from provoco.chat.requests.rate_limiter import Allowance
from provoco.chat.screens import screen
from provoco.features.review import actions as review_actions
from provoco.render import picture, replay
from provoco_engine.search.player import Strength

_connect, _prepare = Database._connect, schema.prepare
_png_drawn_once = lru_cache(maxsize=2000)(picture.png)
_frame_drawn_once = lru_cache(maxsize=2000)(replay._part)


def take(monkeypatch):
    monkeypatch.setattr(Processes, "run", _run_in_a_thread)
    monkeypatch.setattr(Database, "_connect", _connect_without_syncing)
    monkeypatch.setattr(schema, "prepare", _prepare_from_a_copy)
    for module in (screen, app):
        monkeypatch.setattr(module, "png", _png_drawn_once)
    monkeypatch.setattr(replay, "_part", _frame_drawn_once)
    # simcord copies each message a dozen times, and pickle does that five times as fast.
    for module in (simcord.components, simcord.results, simcord.backend.serializers):
        monkeypatch.setattr(module, "deepcopy", _copied)
    for module in (simcord.gateway, simcord.http.router):
        monkeypatch.setattr(module, "copy", SimpleNamespace(deepcopy=_copied))


def take_for_a_club(monkeypatch, backs_up=False):
    take(monkeypatch)
    monkeypatch.setitem(simcord.Env._settle_internal.__kwdefaults__, "idle", 0.003)
    # Simulated time stands still, so a whole game falls within the same ten seconds.
    monkeypatch.setattr(rate_limiter, "ACTIONS", Allowance(10_000, seconds=10))
    monkeypatch.setattr(hidden_channels, "_ids", set())  # Every club has the same ids.
    # Every game that ends is reviewed, and few tests read that.
    monkeypatch.setattr(review_actions, "REVIEW", Strength(nodes=20, varies=False))
    if not backs_up:
        monkeypatch.setattr(backups, "AFTER_START", 10_000 * DAY)


def do_without_threads(monkeypatch):
    """Queries and pictures are done on the spot. Other tasks still get a turn at each."""
    monkeypatch.setattr(aiosqlite.Connection, "execute_fetchall", _query_on_the_spot)
    monkeypatch.setattr(workers, "ThreadPoolExecutor", lambda _: _OnTheSpot())


async def _query_on_the_spot(connection, sql, values):
    await asyncio.sleep(0)
    rows = connection._conn.execute(sql, values).fetchall()
    await asyncio.sleep(0)
    return rows


class _OnTheSpot(Executor):
    def submit(self, job):
        future = Future()
        try:
            future.set_result(job())
        except Exception as error:
            future.set_exception(error)
        return future


async def _run_in_a_thread(_, job):
    """All that would cross to a process and back is still pickled."""
    try:
        return _copied(await asyncio.to_thread(_copied(job)))
    except Exception as error:
        raise _copied(error) from error


def _copied(value):
    return pickle.loads(pickle.dumps(value))


def _connect_without_syncing(database, opened, *pragmas):
    return _connect(database, opened, *pragmas, "synchronous = OFF")


def _prepare_from_a_copy(path):
    if not path.exists():
        path.write_bytes(_new_database())
    _prepare(path)


@cache
def _new_database():
    with tempfile.TemporaryDirectory() as folder:
        _prepare(path := Path(folder, "new.db"))
        return path.read_bytes()
