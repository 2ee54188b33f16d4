import gc
import logging
import os
import random
from types import SimpleNamespace

import pytest
from discord.app_commands import commands, transformers
from hypothesis import HealthCheck, settings

from provoco_engine.search import player
from tests import shortcuts
from tests.club import Club

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    max_examples=25,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")
# Or else each process that the tests start would compile the bot afresh.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
os.environ["SSL_CERT_FILE"] = os.devnull  # They speak only to loopback.


def pytest_collection_finish():
    """The collector would otherwise walk every loaded module, many times in each test."""
    gc.freeze()
    gc.set_threshold(20_000)


def seeded(seed):
    """The computer's moves and hints have no seed, so they would differ from run to run."""
    return random.Random(seed or 0)


@pytest.fixture
def daily_backups():
    """Only a test that asks for this has its club backed up, which is slow over months."""


@pytest.fixture
def translated_commands():
    """Only a test that asks for this has the commands translated as its club starts."""


@pytest.fixture
def real_threads():
    """Only a test that asks for this has its club's queries and pictures done in threads."""


@pytest.fixture
async def club(request, tmp_path, caplog, monkeypatch):
    """Parametrize it indirectly with `Club`'s options. Any error in the log fails the test."""
    shortcuts.take_for_a_club(monkeypatch, backs_up="daily_backups" in request.fixturenames)
    if "real_threads" not in request.fixturenames:
        shortcuts.do_without_threads(monkeypatch)
    if "translated_commands" not in request.fixturenames:
        for module in (commands, transformers):
            monkeypatch.setattr(module, "Locale", [])
    random.seed(0)  # for the colours that are left to chance
    monkeypatch.setattr(player, "random", SimpleNamespace(Random=seeded))
    club = Club(tmp_path / "provoco.db", **getattr(request, "param", {}))
    try:
        await club.open()
        yield club
    finally:
        await club.stop()
        await club.env.shutdown()
    club.env.raise_errors()
    assert not [each for each in caplog.get_records("call") if each.levelno >= logging.ERROR]
