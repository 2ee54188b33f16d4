"""The computer thinks briefly in all of these tests."""

import pytest

from provoco.features.review import actions as review_actions
from provoco_engine.search.player import LEVELS, Strength


@pytest.fixture(autouse=True)
def quick_thinking(monkeypatch):
    monkeypatch.setattr(review_actions, "REVIEW", Strength(nodes=100))
    monkeypatch.setitem(LEVELS, 5, Strength(nodes=100))
