import logging
import random

import pytest
import simcord
from hypothesis import HealthCheck, settings

from provoco.ui.interactions.flood_gate import FloodGate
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


@pytest.fixture
async def club(request, tmp_path, caplog, monkeypatch):
    """Parametrize it indirectly with `Club`'s options. Any error in the log fails the test."""
    monkeypatch.setitem(simcord.Env._settle_internal.__kwdefaults__, "idle", 0.001)
    # Simulated time stands still, so a whole game falls within the same ten seconds.
    monkeypatch.setattr(FloodGate, "LIMIT", 10_000)
    random.seed(0)  # for the colours that are left to chance
    club = Club(tmp_path / "provoco.db", **getattr(request, "param", {}))
    try:
        await club.open()
        yield club
    finally:
        await club.stop()
        await club.env.shutdown()
    club.env.raise_errors()
    assert not [each for each in caplog.get_records("call") if each.levelno >= logging.ERROR]
