"""Chooses a step, by searching ever deeper until the budget runs out."""

import contextlib
from collections.abc import Mapping
from typing import NamedTuple

from provoco_engine.search.alphabeta import OutOfBudget, Tree, reduction
from provoco_engine.search.scores import MAX_PLY, PROVEN, WIN
from provoco_engine.values import Step


class Found(NamedTuple):
    step: Step
    score: int
    depth: int
    """Of the last whole pass, in steps."""


def best_step(tree: Tree, bonuses: Mapping[Step, int], deepest: int | None = None) -> Found:
    """The best of the steps in `bonuses`, each of which adds its bonus to an unproven score."""
    steps = list(bonuses)
    found = whole_pass = Found(steps[0], 0, 0)
    with contextlib.suppress(OutOfBudget):  # The first pass only evaluates, so it always ends.
        for depth in range(1, (deepest or MAX_PLY // 2) + 1):
            best = -WIN
            for tried, step in enumerate(tuple(steps)):
                bar = best if abs(best) >= PROVEN else best - bonuses[step]
                reduced = depth - 1 - (0 if bar >= PROVEN else reduction(depth, tried))
                if tried and tree.score(step, reduced, bar, bar + 1) <= bar:
                    continue
                if (score := tree.score(step, depth - 1, bar, WIN)) > bar:
                    best = score if abs(score) >= PROVEN else score + bonuses[step]
                    found = Found(step, score, found.depth)
                    steps.insert(0, steps.pop(steps.index(step)))
            found = whole_pass = found._replace(depth=depth)
            if WIN - abs(best) <= depth:
                break
    # A loss is proven only when every step has been tried.
    return found._replace(score=whole_pass.score) if found.score <= -PROVEN else found
