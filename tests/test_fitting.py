"""The program that fits the computer's weights, on the smallest board."""

from types import SimpleNamespace

import pytest

import provoco_engine as engine
from tools import fit_weights

OPENING = engine.start("unmergo", size=3)
PLAN = fit_weights.PLANS["unmergo"]._replace(nodes=50)
IN_TURN = SimpleNamespace(map=map)


@pytest.fixture(autouse=True)
def few_games(monkeypatch):
    monkeypatch.setattr(fit_weights, "OTHER_OPTIONS", [1])
    monkeypatch.setattr(fit_weights, "BATCH", 20)
    monkeypatch.setattr(fit_weights, "MATCH", 20)


def test_it_learns_something_and_the_same_each_time():
    nothing = [0] * OPENING.variant.evaluation.size
    first, second = (fit_weights.adapt(IN_TURN, OPENING, nothing, PLAN) for _ in range(2))
    assert first == second != nothing


def test_weights_that_lose_their_match_are_not_kept(monkeypatch):
    usual = OPENING.variant.evaluation.weights
    monkeypatch.setattr(fit_weights, "improve", lambda *_: [-each for each in usual])
    assert fit_weights.adapt(IN_TURN, OPENING, usual, PLAN) == usual
